import { Float64, Utf8 } from 'apache-arrow';
import { utf8 } from '../../../io/utf8.ts';
import { float32Text } from '../../../values/number-text.ts';
import { BinaryBuilder } from '../../../variant/binaries.ts';
import type { ExactNumber } from '../../language/exact-number.ts';
import { arrayOf } from '../accumulators/feeder.ts';
import { compareDecimals, decimalOf, inUnitsOf, nearestNumber, plainDigits } from '../decimal.ts';
import { joinMoments, type Moments } from '../sketches/moments.ts';
import type { Accumulators } from './accumulators.ts';

/** No edge of a bin has more digits, so a number that is cut to these stays in its bin. */
const EDGE_DIGITS = 15;

/** The largest scale of a Variant's decimal. */
export const LONG_SCALE = 38;

/**
 * A Variant's numbers of all types, as one kind: to a filter, 1 and 1.0 are equal. Each counts as the double that is
 * written as it is. Where there is none, as for most integers above 2^53, it is told from others by its digits.
 */
export class VariantNumbers {
  /** The least and the greatest, once there is a finite one. */
  extremes: readonly ExactNumber[] = [];
  /** Of those with more than `EDGE_DIGITS` digits, as decimals of `LONG_SCALE`. */
  long: Moments | undefined;
  #doubles: number[] = [];
  #cut: number[] = [];
  #digits = new BinaryBuilder();

  addDouble(value: number): void {
    this.#doubles.push(value);
  }

  addFloat(value: number): void {
    this.#doubles.push(Number(float32Text(value)));
  }

  addDecimal(unscaled: bigint, scale: number): void {
    const decimal = { digits: unscaled, exponent: -scale };
    const near = nearestNumber(decimal);
    const extra = String(unscaled < 0n ? -unscaled : unscaled).length - EDGE_DIGITS;
    if (extra > 0) {
      const amount = inUnitsOf(decimal, -LONG_SCALE);
      this.addLong({ count: 1, min: amount, max: amount, mean: 0, deviation: 0, sum: amount });
    }
    if (extra <= 0 || compareDecimals(decimalOf(near), decimal) === 0) {
      this.#doubles.push(near);
      return;
    }
    const exponent = extra - scale;
    this.#cut.push(nearestNumber({ digits: inUnitsOf(decimal, exponent), exponent }));
    this.#digits.append(utf8(plainDigits(decimal)));
    this.widen([decimal]);
  }

  addLong(moments: Moments): void {
    this.long = joinMoments(this.long, moments);
  }

  widen(others: readonly ExactNumber[]): void {
    const all = [...this.extremes, ...others].sort(compareDecimals);
    this.extremes = all.length > 2 ? [all[0], all[all.length - 1]] : all;
  }

  /** Hands on what has been added since the last call. */
  flush(accumulators: Accumulators): void {
    let [min, max] = [Infinity, -Infinity];
    for (const value of this.#doubles) {
      if (value < min && value > -Infinity) min = value;
      if (value > max && value < Infinity) max = value;
    }
    if (min <= max) this.widen([decimalOf(min), decimalOf(max)]);
    accumulators.add('number', arrayOf(new Float64(), Float64Array.from(this.#doubles)));
    this.#doubles = [];
    if (this.#cut.length === 0) return;
    accumulators.numbers('number').addUncounted(arrayOf(new Float64(), Float64Array.from(this.#cut)));
    accumulators.add('digits', this.#digits.finish(new Utf8()));
    [this.#cut, this.#digits] = [[], new BinaryBuilder()];
  }
}
