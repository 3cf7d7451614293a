import * as arrow from 'apache-arrow';
import fc from 'fast-check';

const { Field, makeData } = arrow;
const field = (type, name = 'item') => new Field(name, type, true);

const leaf = fc.constantFrom(
  new arrow.Null(),
  new arrow.Bool(),
  new arrow.Int8(),
  new arrow.Uint16(),
  new arrow.Int32(),
  new arrow.Uint64(),
  new arrow.Float16(),
  new arrow.Float32(),
  new arrow.Float64(),
  new arrow.Decimal(2, 9, 32),
  new arrow.Decimal(5, 76, 256),
  new arrow.Utf8(),
  new arrow.Binary(),
  new arrow.FixedSizeBinary(3),
  new arrow.FixedSizeBinary(16),
  new arrow.DateDay(),
  new arrow.DateMillisecond(),
  new arrow.TimeMillisecond(),
  new arrow.TimeNanosecond(),
  new arrow.TimestampNanosecond('+05:30'),
  new arrow.DurationSecond(),
  new arrow.IntervalYearMonth(),
  new arrow.IntervalDayTime(),
  new arrow.IntervalMonthDayNano(),
  new arrow.Dictionary(new arrow.Utf8(), new arrow.Int16()),
  new arrow.Dictionary(new arrow.Float64(), new arrow.Int64()),
);

function nested(depth) {
  if (depth === 0) return leaf;
  const child = nested(depth - 1);
  const pair = fc.tuple(child, child).map(([a, b]) => [field(a, 'a'), field(b, 'b')]);
  return fc.oneof(
    { weight: 4, arbitrary: leaf },
    child.map((type) => new arrow.List(field(type))),
    fc.tuple(fc.nat(3), child).map(([size, type]) => new arrow.FixedSizeList(size, field(type))),
    pair.map((fields) => new arrow.Struct(fields)),
    pair.map((fields) => new arrow.Map_(field(new arrow.Struct(fields)))),
    pair.map((fields) => new arrow.DenseUnion([7, 2], fields)),
    pair.map((fields) => new arrow.SparseUnion([7, 2], fields)),
  );
}

/** Any type that a batch may hold, nested up to two deep. */
export const anyType = nested(2);

/** An array of `length` random values of `type`, which is a slice of a longer one, as are its children. */
export function randomData(type, length, seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const bytes = (count) => Uint8Array.from({ length: count }, () => below(256));
  const sliced = (type, length) => {
    const skip = below(11);
    return whole(type, skip + length + below(3)).slice(skip, length);
  };
  const whole = (type, length) => {
    const nullBitmap = below(2) ? bytes(Math.ceil(length / 8)) : undefined;
    const valueOffsets = new Int32Array(length + 1);
    for (let row = 0; row <= length; row++) valueOffsets[row] = (valueOffsets[row - 1] ?? 0) + below(4);
    const base = { type, length, nullBitmap };
    const children = (count) => type.children.map((child) => sliced(child.type, count));
    const pick = (count) => Array.from({ length }, () => below(count));
    switch (type.typeId) {
      case arrow.Type.Utf8:
      case arrow.Type.Binary:
        return makeData({ ...base, valueOffsets, data: bytes(valueOffsets[length]).map((byte) => byte & 127) });
      case arrow.Type.List:
      case arrow.Type.Map:
        return makeData({ ...base, valueOffsets, child: children(valueOffsets[length])[0] });
      case arrow.Type.FixedSizeList:
        return makeData({ ...base, child: children(length * type.listSize)[0] });
      case arrow.Type.Struct:
        return makeData({ ...base, children: children(length) });
      case arrow.Type.Union: {
        const typeIds = Int8Array.from(pick(2), (child) => type.typeIds[child]);
        return makeData({
          type,
          length,
          typeIds,
          valueOffsets: Int32Array.from(pick(length)),
          children: children(length),
        });
      }
      case arrow.Type.Dictionary: {
        const dictionary = new arrow.Vector([sliced(type.dictionary, 3), sliced(type.dictionary, 2)]);
        const data = type.indices.ArrayType.from(pick(5), type.indices.bitWidth === 64 ? BigInt : Number);
        return makeData({ ...base, dictionary, data });
      }
      default:
        return makeData({ ...base, data: bytes(length * 32).buffer });
    }
  };
  return sliced(type, length);
}
