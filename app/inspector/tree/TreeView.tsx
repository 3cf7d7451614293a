import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { ColumnPath } from '../../../src/table/path.ts';
import { type ContainerValue, isContainer, type Value } from '../../../src/values/value.ts';
import { OriginMark } from '../../paths/OriginMark.tsx';
import { type Place, placeInto } from '../place.ts';
import { storedValue } from './absent.ts';
import { changeAt, type Expansion } from './expansion.ts';
import { nodeAt, stepsTo, type TreeNode } from './layout.ts';
import { NodeBar } from './NodeBar.tsx';
import { Tree } from './Tree.tsx';
import { useLayout } from './use-layout.ts';
import './tree.css';

interface TreeViewProps {
  value: ContainerValue;
  place: Place;
  /** Whether the nodes say how they are stored. */
  showsOrigins: boolean;
  expansion: Expansion;
  onExpansion(expansion: Expansion): void;
  /** Draws the whole of a selected value that is no container. */
  drawLeaf(value: Value, place: Place): ReactNode;
}

const keyOf = (parent: ContainerValue, index: number): string => parent.key(index);

/** A nested value as a tree, above the selected node's path and what can be done with it. */
export function TreeView({ value, place, showsOrigins, expansion, onExpansion, drawLeaf }: TreeViewProps): ReactNode {
  const root = useLayout(value, expansion);
  const [line, setLine] = useState(0);
  const current = useMemo(() => nodeAt(root, Math.min(line, root.end - 1)), [root, line]);
  const copyJson = useRef<HTMLButtonElement>(null);

  const placeAt = (node: TreeNode): Place =>
    stepsTo(node, (parent, index) => [parent, index] as const).reduce((at, step) => placeInto(at, ...step), place);
  const sourceAt = (node: TreeNode): ColumnPath | undefined => (node.line > 0 ? placeAt(node).source : undefined);
  const [selected, selectedPlace] = [storedValue(current.value), placeAt(current)];

  return (
    <>
      <Tree
        name={place.text}
        root={root}
        current={current}
        showsOrigins={showsOrigins}
        sourceAt={sourceAt}
        onMove={setLine}
        onChange={(node, change) => onExpansion(changeAt(expansion, stepsTo(node, keyOf), change))}
        onCopy={() => copyJson.current?.click()}
      />
      {showsOrigins && value.origin && (
        <p className="inspector-legend" aria-hidden>
          <OriginMark origin="shredded" /> shredded column <OriginMark origin="residual" /> residual bytes
        </p>
      )}
      <section className="inspector-node" aria-label={`Selected node of ${place.text}`}>
        <NodeBar value={selected} place={selectedPlace} source={sourceAt(current)} copyJson={copyJson} />
        {!isContainer(selected) && drawLeaf(selected, selectedPlace)}
      </section>
    </>
  );
}
