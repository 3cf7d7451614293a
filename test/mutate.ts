import { seeded } from './codecs/samples.ts';

/** FUZZ multiplies the rounds of each fuzz test, for a long run. */
export const roundsOf = (rounds) => rounds * Number(process.env.FUZZ ?? 1);

/** Seeded copies of `bytes` with a few bytes changed, half of them within the last `tail`. */
export function* mutations(bytes, rounds, tail = bytes.length) {
  const random = seeded(Number(process.env.SEED ?? 1));
  for (let round = 0; round < roundsOf(rounds); round++) {
    const copy = Buffer.from(bytes);
    for (let edits = 1 + random(3); edits > 0; edits--) {
      const at = copy.length - 1 - random(random(2) ? copy.length : Math.min(tail, copy.length));
      if (random(6) === 0) copy.fill(0xff, at, Math.min(copy.length, at + 1 + random(5)));
      else copy[at] = random(2) ? random(256) : copy[at] ^ (1 << random(8));
    }
    yield copy;
  }
}
