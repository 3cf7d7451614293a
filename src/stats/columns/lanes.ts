import type { Data } from 'apache-arrow';
import { type Domain, isBytes } from '../domain.ts';
import { BytesLane } from '../lanes/bytes-lane.ts';
import type { Lane, LaneState } from '../lanes/lane.ts';
import { NumberLane } from '../lanes/number-lane.ts';
import type { Run, Workspace } from '../workspace.ts';

/** The domain of each lane that a column can have, by name. `len` and `norm` are not of its values themselves. */
export type LaneDomains = Readonly<Record<string, Domain>>;

/** The lanes of one column. Each is made when it is first needed. */
export class Lanes {
  readonly workspace: Workspace;
  readonly #domains: LaneDomains;
  readonly #lanes = new Map<string, Lane>();

  constructor(workspace: Workspace, domains: LaneDomains) {
    this.workspace = workspace;
    this.#domains = domains;
    // Empty values and zero vectors are always counted exactly.
    for (const name of ['len', 'norm']) if (name in domains) this.get(name).pin(0n);
  }

  get(name: string): Lane {
    const lane = this.#lanes.get(name) ?? this.#make(this.#domains[name]);
    this.#lanes.set(name, lane);
    return lane;
  }

  numbers(name: string): NumberLane {
    return this.get(name) as NumberLane;
  }

  /** `data` is not a dictionary array. */
  add(name: string, data: Data): void {
    if (data.nullCount < data.length) this.get(name).add(data, this.workspace.weigh(data));
  }

  merge(states: Readonly<Record<string, LaneState>>): void {
    for (const [name, state] of Object.entries(states)) this.get(name).merge(state);
  }

  state(): Record<string, LaneState> {
    return Object.fromEntries([...this.#lanes].map(([name, lane]) => [name, lane.state()]));
  }

  #make(domain: Domain): Lane {
    if (!isBytes(domain)) return new NumberLane(this.workspace, domain);
    const onLengths = hasLength(domain) ? (run: Run) => this.numbers('len').addKeys(run) : undefined;
    return new BytesLane(this.workspace, domain, onLengths);
  }
}

export const hasLength = ({ kind }: Domain): boolean => kind === 'text' || kind === 'binary';
