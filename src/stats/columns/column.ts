import { type Data, DataType, type Field } from 'apache-arrow';
import { withoutDictionary } from '../../arrow/slots.ts';
import { valuesType } from '../../paths/field.ts';
import type { ExactNumber } from '../../query/language/exact-number.ts';
import { DOUBLES, domainOf, INTEGERS } from '../domain.ts';
import { Feeder } from '../lanes/feeder.ts';
import type { LaneState } from '../lanes/lane.ts';
import type { Workspace } from '../workspace.ts';
import { hasLength, type LaneDomains, Lanes } from './lanes.ts';
import { isList, isVector, lengthsOf, normsOf } from './lists.ts';

export interface ColumnState {
  readonly rows: number;
  readonly nulls: number;
  readonly lanes: Readonly<Record<string, LaneState>>;
  /** Of a Variant: how many values have each type, and the least and the greatest number. */
  readonly types?: Readonly<Record<string, number>>;
  readonly numbers?: readonly ExactNumber[];
}

/** Sums up the values at one path. */
export interface Column {
  readonly domains: LaneDomains;
  readonly lanes: Lanes;
  add(data: Data): void;
  merge(state: ColumnState): void;
  state(): ColumnState;
}

function domainsOf(field: Field): LaneDomains {
  const value = domainOf(field);
  if (value) return hasLength(value) ? { value, len: INTEGERS } : { value };
  if (isVector(field)) return { len: INTEGERS, norm: DOUBLES };
  return isList(field) ? { len: INTEGERS } : {};
}

/** For any field but a Variant. */
export function plainColumn(workspace: Workspace, field: Field): Column {
  const domains = domainsOf(field);
  const lanes = new Lanes(workspace, domains);
  const feeder = new Feeder(workspace, (data, weights) => lanes.get('value').add(data, weights));
  let [rows, nulls] = [0, 0];

  function addNested(data: Data): void {
    nulls += DataType.isNull(valuesType(field)) ? data.length : data.nullCount;
    if (domains.len) lanes.add('len', lengthsOf(data));
    if (domains.norm) lanes.add('norm', normsOf(workspace, data));
  }

  return {
    domains,
    lanes,
    add(data) {
      rows += data.length;
      if (domains.value) feeder.add(data);
      else addNested(withoutDictionary(data));
    },
    merge(state) {
      rows += state.rows;
      nulls += state.nulls;
      lanes.merge(state.lanes);
    },
    state() {
      feeder.flush();
      return { rows, nulls: nulls + feeder.nulls, lanes: lanes.state() };
    },
  };
}
