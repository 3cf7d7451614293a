// A tree as numbered lines. Only open nodes are held, so a closed item costs nothing until it is on screen.

import { type ContainerValue, isContainer, type Value } from '../../../src/values/value.ts';
import { EVERYTHING, type Expansion } from './expansion.ts';

/** "Expand all" opens no further node once it has looked at this many. */
const MOST_VISITS = 500_000;

/** An open node. */
export interface Branch {
  readonly value: ContainerValue;
  /** Its place among its siblings. */
  readonly index: number;
  readonly line: number;
  /** The line after its last descendant. */
  readonly end: number;
  /** Its open children, in order. */
  readonly branches: readonly Branch[];
}

export interface TreeNode {
  readonly value: Value;
  readonly line: number;
  readonly index: number;
  /** From the root down to its parent. */
  readonly ancestors: readonly Branch[];
  /** Undefined if there is nothing to open. */
  readonly open: boolean | undefined;
}

const canOpen = (value: Value): value is ContainerValue => isContainer(value) && value.length > 0;

export function layOut(root: ContainerValue, expansion: Expansion): Branch {
  let budget = MOST_VISITS;

  function visit(value: ContainerValue, { deep, children }: Expansion, index: number, line: number): Branch {
    const branches: Branch[] = [];
    let below = 0;
    const open = (child: number, childExpansion: Expansion): void => {
      const item = value.item(child);
      budget--;
      if (!canOpen(item)) return;
      const branch = visit(item, childExpansion, child, line + 1 + child + below);
      below += branch.end - branch.line - 1;
      branches.push(branch);
    };
    const chosen = chosenChildren(value, children);
    let next = 0;
    for (; deep && next < value.length && budget > 0; next++) {
      const childExpansion = chosen?.get(next) ?? EVERYTHING;
      if (childExpansion.open) open(next, childExpansion);
    }
    for (const [child, childExpansion] of chosen ?? []) {
      if (child >= next && childExpansion.open) open(child, childExpansion);
    }
    return { value, index, line, end: line + 1 + value.length + below, branches };
  }

  return expansion.open ? visit(root, expansion, 0, 0) : { value: root, index: 0, line: 0, end: 1, branches: [] };
}

/** The children that the user has opened or closed, by index and in order. */
function chosenChildren(value: ContainerValue, children: Expansion['children']): Map<number, Expansion> | undefined {
  if (children.size === 0) return undefined;
  const indexes =
    value.kind === 'list'
      ? Array.from(children.keys(), Number)
          .filter((index) => Number.isInteger(index) && index >= 0 && index < value.length)
          .sort((a, b) => a - b)
      : Array(value.length).keys();
  const chosen = new Map<number, Expansion>();
  for (const index of indexes) {
    const child = children.get(value.key(index));
    if (child) chosen.set(index, child);
  }
  return chosen;
}

/** The last of `branches` for which `isAtOrBefore` holds. */
function lastBranch(branches: readonly Branch[], isAtOrBefore: (branch: Branch) => boolean): Branch | undefined {
  let low = 0;
  for (let high = branches.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (isAtOrBefore(branches[middle])) low = middle + 1;
    else high = middle;
  }
  return branches[low - 1];
}

/** The node on a line from 0 to `root.end`. */
export function nodeAt(root: Branch, line: number): TreeNode {
  const ancestors: Branch[] = [];
  let branch = root;
  while (branch.line !== line) {
    ancestors.push(branch);
    const before = lastBranch(branch.branches, (child) => child.line <= line);
    if (!before || line >= before.end) {
      const index = before ? before.index + 1 + line - before.end : line - branch.line - 1;
      const value = branch.value.item(index);
      return { value, line, index, ancestors, open: canOpen(value) ? false : undefined };
    }
    branch = before;
  }
  const { value, index, end } = branch;
  return { value, line, index, ancestors, open: canOpen(value) ? end > line + 1 : undefined };
}

export function lineOfChild(parent: Branch, index: number): number {
  const before = lastBranch(parent.branches, (child) => child.index < index);
  return before ? before.end + index - before.index - 1 : parent.line + 1 + index;
}

/** Describes each step from the root down to a node. */
export function stepsTo<Step>(node: TreeNode, describe: (parent: ContainerValue, index: number) => Step): Step[] {
  return node.ancestors.map(({ value }, depth) => describe(value, (node.ancestors[depth + 1] ?? node).index));
}
