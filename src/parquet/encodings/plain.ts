import { corrupt } from '../../errors.ts';
import { check } from '../../kernels/status.ts';
import type { EncodedValues, ValueDecoder } from './decoder.ts';

const SUBJECT = 'the PLAIN data';

export function plainFixed({ workspace: { wasm }, address, length, width }: EncodedValues): ValueDecoder {
  let at = address;
  function skip(count: number): void {
    if (count * width > address + length - at) throw corrupt(`${SUBJECT} ends early`);
    at += count * width;
  }
  return {
    skip,
    read(count, into) {
      const start = at;
      skip(count);
      const out = into.append(count);
      wasm.bytes.copyWithin(out, start, at);
    },
  };
}

export function plainStrings({ workspace: { wasm }, address, length }: EncodedValues): ValueDecoder {
  const end = address + length;
  let at = address;
  return {
    bytesPerValue: (valuesLeft) => (end - at) / valuesLeft,
    skip(count) {
      at += check(wasm.kernels.skipPlainStrings(at, end - at, count), SUBJECT);
    },
    read(count, into) {
      if (4 * count > end - at) throw corrupt(`${SUBJECT} ends early`);
      // fastparquet pads pages with zeros, so the page size only bounds the string bytes.
      into.reserveBytes(end - at);
      const offsets = into.reserveOffsets(count);
      at += check(wasm.kernels.copyPlainStrings(at, end - at, count, offsets, into.data.address), SUBJECT);
      into.commit(count);
    },
  };
}
