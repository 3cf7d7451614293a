import { Braces, Route } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { jsonText } from '../../../src/values/json.ts';
import { type ContainerValue, isContainer, type Value } from '../../../src/values/value.ts';
import { CopyButton } from '../CopyButton.tsx';
import { type Path, pathText, stepInto } from '../path.ts';
import { changeAt, type Expansion } from './expansion.ts';
import { layOut, nodeAt, stepsTo } from './layout.ts';
import { Tree } from './Tree.tsx';
import './tree.css';

interface TreeViewProps {
  value: ContainerValue;
  path: Path;
  expansion: Expansion;
  onExpansion(expansion: Expansion): void;
  /** Draws the whole of a selected value that is no container. */
  drawLeaf(value: Value, path: Path): ReactNode;
}

const keyOf = (parent: ContainerValue, index: number): string => parent.key(index);

/** A nested value as a tree, above the selected node's path and what can be done with it. */
export function TreeView({ value, path, expansion, onExpansion, drawLeaf }: TreeViewProps): ReactNode {
  const root = useMemo(() => layOut(value, expansion), [value, expansion]);
  const [line, setLine] = useState(0);
  const current = useMemo(() => nodeAt(root, Math.min(line, root.end - 1)), [root, line]);
  const currentPath = [...path, ...stepsTo(current, stepInto)];
  const copyJson = useRef<HTMLButtonElement>(null);
  return (
    <>
      <Tree
        name={String(path[0])}
        root={root}
        current={current}
        onMove={setLine}
        onChange={(node, change) => onExpansion(changeAt(expansion, stepsTo(node, keyOf), change))}
        onCopy={() => copyJson.current?.click()}
      />
      <section className="inspector-node" aria-label={`Selected node of ${path[0]}`}>
        <div className="inspector-bar">
          <code>{pathText(currentPath).slice(0, 500)}</code>
          <CopyButton label="Copy path" icon={Route} text={() => pathText(currentPath)} />
          <CopyButton
            ref={copyJson}
            label="Copy node as JSON"
            icon={Braces}
            text={() => jsonText(current.value, '  ')}
          />
        </div>
        {!isContainer(current.value) && drawLeaf(current.value, currentPath)}
      </section>
    </>
  );
}
