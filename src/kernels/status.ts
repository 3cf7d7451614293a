import { DataError, type DataErrorCode } from '../errors.ts';

/** By the codes of wasm/status.ts. */
const FAULTS: Record<number, [DataErrorCode, string]> = {
  [-1]: ['corrupt', 'ends early'],
  [-2]: ['corrupt', 'is malformed'],
  [-3]: ['corrupt', 'is longer than its stated size'],
  [-4]: ['corrupt', 'refers to an entry that does not exist'],
  [-5]: ['corrupt', 'does not match its checksum'],
  [-6]: ['unsupported', 'uses a feature that Marquetry cannot read'],
  [-7]: ['corrupt', 'holds a value outside the range of its type'],
};

/** Returns a kernel's result, or throws for an error code. `subject` is singular: "the Snappy data". */
export function check(status: number, subject: string): number {
  if (status >= 0) return status;
  const [code, fault] = FAULTS[status];
  throw new DataError(code, `${subject} ${fault}`);
}
