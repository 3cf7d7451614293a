import { Float64, Utf8 } from 'apache-arrow';
import type { ExactNumber } from '../../query/language/exact-number.ts';
import { float32Text } from '../../values/number-text.ts';
import { BinaryBuilder } from '../../variant/binaries.ts';
import { utf8 } from '../../variant/keys.ts';
import { compareDecimals, decimalOf, inUnitsOf, nearestNumber, plainDigits } from '../decimal.ts';
import { arrayOf } from '../lanes/feeder.ts';
import type { Lanes } from './lanes.ts';

/** No edge of a bin has more digits, so a number that is cut to these stays in its bin. */
const EDGE_DIGITS = 15;

/**
 * A Variant's numbers of all types, as one kind: to a filter, 1 and 1.0 are equal. Each counts as the double that is
 * written as it is. Where there is none, as for most integers above 2^53, it is told from others by its digits.
 */
export class VariantNumbers {
  /** The least and the greatest, once there is a finite one. */
  extremes: readonly ExactNumber[] = [];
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
    if (extra <= 0 || compareDecimals(decimalOf(near), decimal) === 0) {
      this.#doubles.push(near);
      return;
    }
    const exponent = extra - scale;
    this.#cut.push(nearestNumber({ digits: inUnitsOf(decimal, exponent), exponent }));
    this.#digits.append(utf8(plainDigits(decimal)));
    this.widen([decimal]);
  }

  widen(others: readonly ExactNumber[]): void {
    const all = [...this.extremes, ...others].sort(compareDecimals);
    this.extremes = all.length > 2 ? [all[0], all[all.length - 1]] : all;
  }

  /** Hands on what has been added since the last call. */
  flush(lanes: Lanes): void {
    let [min, max] = [Infinity, -Infinity];
    for (const value of this.#doubles) {
      if (value < min && value > -Infinity) min = value;
      if (value > max && value < Infinity) max = value;
    }
    if (min <= max) this.widen([decimalOf(min), decimalOf(max)]);
    lanes.add('number', arrayOf(new Float64(), Float64Array.from(this.#doubles)));
    this.#doubles = [];
    if (this.#cut.length === 0) return;
    lanes.numbers('number').addUntallied(arrayOf(new Float64(), Float64Array.from(this.#cut)));
    lanes.add('digits', this.#digits.finish(new Utf8()));
    [this.#cut, this.#digits] = [[], new BinaryBuilder()];
  }
}
