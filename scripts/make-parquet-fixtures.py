"""Writes test/fixtures/parquet, with the values as Marquetry should print them. Needs pyarrow, fastparquet and pandas."""

import datetime
import decimal
import gzip
import json
import random
from pathlib import Path

import fastparquet
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

OUT = Path(__file__).parent.parent / "test/fixtures/parquet"
ROWS = 240
WORDS = ["oak", "ash", "", "érable", "銀杏", "walnut burl", "nul\0", "rosewood " * 9]
SMALL_PAGES = {"data_page_size": 300, "write_batch_size": 23, "row_group_size": 150}
rng = random.Random(1)
decimal.getcontext().prec = 100


def column(make, type: pa.DataType) -> pa.Array:
    return pa.array([maybe(make) for _ in range(ROWS)], type)


def maybe(make):
    return None if rng.random() < 0.15 else make()


def several(make) -> list:
    return [maybe(make) for _ in range(rng.randrange(4))]


def word() -> str:
    return rng.choice(WORDS) + rng.choice(["", str(rng.randrange(40))])


def number(bits: int) -> int:
    return rng.randrange(-(2 ** (bits - 1)), 2 ** (bits - 1))


def printed(value):
    if isinstance(value, dict):
        return {key: printed(item) for key, item in value.items()}
    if isinstance(value, list):
        is_map = value and isinstance(value[0], tuple)
        return printed(dict(value)) if is_map else [printed(item) for item in value]
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "microseconds")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, decimal.Decimal):
        return format(value, "f")
    return None if value is None else str(value)


def expect(name: str, table: pa.Table) -> None:
    values = {column: printed(table[column].to_pylist()) for column in table.column_names}
    (OUT / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(values).encode(), mtime=0))


def write(name: str, table: pa.Table, **options) -> None:
    pq.write_table(table, OUT / f"{name}.parquet", **SMALL_PAGES, write_statistics=False, **options)


flat = pa.table({
    "id": pa.array(range(ROWS), pa.int32()),
    "flag": column(lambda: rng.random() < 0.5, pa.bool_()),
    "tiny": column(lambda: number(8), pa.int8()),
    "small": column(lambda: rng.randrange(2**16), pa.uint16()),
    "big": column(lambda: number(64), pa.int64()),
    "ratio": column(lambda: number(12) / 8, pa.float32()),
    "size": column(lambda: number(30) / 100, pa.float64()),
    "word": column(word, pa.string()),
    "code": column(lambda: rng.randbytes(3), pa.binary(3)),
    "price": column(lambda: decimal.Decimal(number(28)).scaleb(-2), pa.decimal128(9, 2)),
    "huge": column(lambda: decimal.Decimal(number(rng.choice([9, 250]))).scaleb(-5), pa.decimal256(76, 5)),
    "day": column(lambda: rng.randrange(-30000, 90000), pa.date32()),
    "at": column(lambda: number(55), pa.timestamp("us")),
    "kind": column(word, pa.string()).dictionary_encode(),
})
nested = pa.table({
    "id": pa.array(range(ROWS), pa.int32()),
    "grid": column(lambda: several(lambda: several(lambda: number(16))), pa.list_(pa.list_(pa.int32()))),
    "items": column(
        lambda: several(lambda: {"sku": maybe(word), "tags": maybe(lambda: several(word))}),
        pa.list_(pa.struct({"sku": pa.string(), "tags": pa.list_(pa.string())})),
    ),
    "geo": column(lambda: {"lat": maybe(lambda: number(9) / 4), "name": maybe(word)}, pa.struct({"lat": pa.float64(), "name": pa.string()})),
    "counts": column(lambda: [(key, maybe(lambda: number(8))) for key in "abc"[: rng.randrange(1, 4)]], pa.map_(pa.string(), pa.int64())),
    "vector": column(lambda: [number(8) / 2 for _ in range(3)], pa.list_(pa.float32(), 3)),
})

OUT.mkdir(parents=True, exist_ok=True)
expect("flat", flat)
write("flat-plain", flat, use_dictionary=False, compression="none", write_page_checksum=True, use_deprecated_int96_timestamps=True)
write("flat-fallback", flat, dictionary_pagesize_limit=200, compression="snappy", write_page_index=True, store_decimal_as_integer=True)
delta = dict.fromkeys(["id", "tiny", "big", "at"], "DELTA_BINARY_PACKED") | dict.fromkeys(["word", "code"], "DELTA_BYTE_ARRAY")
write("flat-delta", flat, use_dictionary=["kind"], column_encoding=delta, compression="zstd", data_page_version="2.0")
split = dict.fromkeys(["id", "big", "ratio", "size", "code", "huge"], "BYTE_STREAM_SPLIT") | {"word": "DELTA_LENGTH_BYTE_ARRAY"}
write("flat-split", flat, use_dictionary=["kind"], column_encoding=split, compression="brotli")
expect("nested", nested)
write("nested-v1", nested, compression="gzip")
write("nested-v2", nested, compression="lz4", data_page_version="2.0")
write("nested-indexed", nested, write_page_index=True)

frame = pd.DataFrame({"word": pd.Series([word() for _ in range(ROWS - 2)] + ["", "end\0\0"], dtype=object)})
expect("padded", pa.Table.from_pandas(frame))
fastparquet.write(str(OUT / "padded-fastparquet.parquet"), frame, row_group_offsets=100, has_nulls=False, object_encoding="utf8", write_index=False)
