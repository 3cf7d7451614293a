import { type Data, Field, Null } from 'apache-arrow';
import { isVariant } from '../../variant/field.ts';
import { Code } from '../../variant/types.ts';
import type { Condition } from '../language/syntax.ts';
import { type Check, checkOf, passesNull } from './check.ts';
import { familyOf } from './family.ts';
import { type Lane, laneOf } from './lanes.ts';
import { type Members, membersOf } from './members.ts';
import { valuesOf } from './values.ts';
import { scalarLanes, variantParts } from './variant-lanes.ts';

/** One byte for each slot: 1 if it passes, else 0. */
export type Mask = Uint8Array;

/** No literal is of this type. */
const OTHER_KIND = new Field('', new Null());

interface Compiled extends Check {
  readonly members: Members;
  /** The last entries that were tested. A dictionary is tested once for all the batches that share it. */
  last?: { readonly entries: Data; readonly mask: Mask };
}

/** Finds the values for which a condition comes out as `wanted`. */
export class Tester {
  readonly passesNull: boolean;
  readonly #condition: Condition;
  readonly #wanted: boolean;
  readonly #coerces: boolean;
  readonly #compiled = new WeakMap<Field, Compiled>();

  /** `coerces` is as for `bracketOf`. */
  constructor(condition: Condition, wanted: boolean, coerces: boolean) {
    this.passesNull = passesNull(condition, wanted);
    this.#condition = condition;
    this.#wanted = wanted;
    this.#coerces = coerces;
  }

  checkFor(field: Field): Compiled {
    let compiled = this.#compiled.get(field);
    if (!compiled) {
      const check = checkOf(this.#condition, this.#wanted, field, this.#coerces);
      compiled = { ...check, members: membersOf(check.set) };
      this.#compiled.set(field, compiled);
    }
    return compiled;
  }

  testColumn(field: Field, data: Data): Mask {
    if (!isVariant(field)) return this.testLane(laneOf(field, data));
    const parts = variantParts(data);
    const [ofNull, ofContainer] = [+this.passesNull, +this.checkFor(OTHER_KIND).passesOthers];
    const mask = new Uint8Array(data.length);
    for (let slot = 0; slot < mask.length; slot++) mask[slot] = parts.codes[slot] > Code.null ? ofContainer : ofNull;
    for (const lane of scalarLanes(parts)) this.testLane(lane, mask);
    return mask;
  }

  /** Slots outside the lane count as null, or keep what `mask` has for them. */
  testLane({ field, entries, slots }: Lane, mask: Mask = new Uint8Array(slots.length).fill(+this.passesNull)): Mask {
    const passed = this.#testEntries(field, entries);
    for (let slot = 0; slot < slots.length; slot++) if (slots[slot] >= 0) mask[slot] = passed[slots[slot]];
    return mask;
  }

  #testEntries(field: Field, entries: Data): Mask {
    const check = this.checkFor(field);
    if (check.last?.entries === entries) return check.last.mask;
    const mask = new Uint8Array(entries.length);
    if (check.passesMembers === check.passesOthers || !familyOf(field)) mask.fill(+check.passesOthers);
    else {
      check.members(valuesOf(entries), mask);
      if (check.passesOthers) invert(mask);
    }
    check.last = { entries, mask };
    return mask;
  }
}

export function invert(mask: Mask): Mask {
  for (let slot = 0; slot < mask.length; slot++) mask[slot] ^= 1;
  return mask;
}
