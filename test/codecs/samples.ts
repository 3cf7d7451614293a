// Inputs for the codec tests. They are made from seeds, so only their compressed forms are kept as fixtures.

import fc from 'fast-check';

/** Returns a generator of integers below its argument. */
export function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

export function noise(length: number, seed = 1, alphabet = 256): Buffer {
  const random = seeded(seed);
  return Buffer.from(Uint8Array.from({ length }, () => random(alphabet)));
}

/** Bytes of which a few are common and many are rare, so that codes of every length are needed. */
function skewed(length: number, seed: number): Buffer {
  const random = seeded(seed);
  return Buffer.from(Uint8Array.from({ length }, () => random(1 + random(1 + random(1 + random(1 + random(256)))))));
}

function prose(words: number, seed: number): Buffer {
  const vocabulary = 300;
  const random = seeded(seed);
  const word = () => String.fromCharCode(...Array.from({ length: 2 + random(9) }, () => 97 + random(26)));
  const known = Array.from({ length: vocabulary }, word);
  return Buffer.from(Array.from({ length: words }, () => known[random(1 + random(vocabulary))]).join(' '));
}

function risingIntegers(count: number, seed: number, maxStep: number): Buffer {
  const random = seeded(seed);
  let value = 1_700_000_000_000n;
  const next = () => {
    value += BigInt(1 + random(maxStep));
    return value;
  };
  return Buffer.from(BigInt64Array.from({ length: count }, next).buffer);
}

/** One block of noise, then pieces of it with one and the same byte between them. */
function quotations(): Buffer {
  const source = noise(1024, 5, 250);
  const random = seeded(6);
  const pieces = Array.from({ length: 200 }, () => [source.subarray(random(900)).subarray(0, 40), Buffer.of(255)]);
  return Buffer.concat([source, Buffer.alloc(2 ** 17 - source.length), ...pieces.flat()]);
}

export const SAMPLES = {
  empty: () => Buffer.alloc(0),
  sentence: () => Buffer.from('the rain in Spain stays mainly in the plain, in Spain'),
  noise: () => noise(300),
  nibbles: () => noise(200, 2, 6),
  zeros: () => Buffer.alloc(300_000),
  prose: () => prose(1500, 3),
  counter: () => risingIntegers(3000, 7, 1),
  times: () => risingIntegers(1200, 8, 5000),
  sparse: () => Buffer.concat([noise(20_000, 9, 2), Buffer.alloc(70_000), noise(20_000, 9, 2)]),
  quotations,
};

const seeds = fc.nat();
const sizes = (max: number) => fc.oneof(fc.nat(40), fc.nat(max));
const piece = fc.oneof(
  fc.tuple(sizes(70_000), seeds, fc.integer({ min: 1, max: 256 })).map((args) => noise(...args)),
  fc.tuple(sizes(50_000), seeds).map((args) => skewed(...args)),
  fc.tuple(sizes(30_000), seeds).map((args) => prose(...args)),
  fc.tuple(sizes(20_000), seeds, fc.nat(100_000)).map((args) => risingIntegers(...args)),
  fc
    .tuple(sizes(70_000), seeds, fc.integer({ min: 1, max: 40 }))
    .map(([length, seed, period]) => Buffer.alloc(length, noise(period, seed))),
);

/** Mixtures of noise, prose, integers and short periods, in which a piece may come again much later. */
export const compressible = fc
  .tuple(fc.array(piece, { minLength: 1, maxLength: 4 }), fc.boolean())
  .map(([pieces, again]) => Buffer.concat(again ? [...pieces, pieces[0]] : pieces));
