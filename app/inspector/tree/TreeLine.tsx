import { ChevronRight } from 'lucide-react';
import type { CSSProperties, MouseEvent, ReactNode } from 'react';
import { quotedPreview } from '../../../src/values/preview.ts';
import { isContainer } from '../../../src/values/value.ts';
import { extentOf } from '../views/extent.ts';
import type { TreeNode } from './layout.ts';
import { LINE_HEIGHT } from './use-lines.ts';

const PREVIEW_CHARS = 100;

interface TreeLineProps {
  id: string;
  rootName: string;
  node: TreeNode;
  top: number;
  selected: boolean;
  onSelect(): void;
  onToggle(): void;
}

export function TreeLine({ id, rootName, node, top, selected, onSelect, onToggle }: TreeLineProps): ReactNode {
  const { value, open, index, ancestors } = node;
  const parent = ancestors.at(-1)?.value;
  const mapKey = parent?.keyValue?.(index);
  const name = mapKey ? quotedPreview(mapKey, PREVIEW_CHARS) : (parent?.key(index) ?? rootName);

  function onClick({ target }: MouseEvent): void {
    onSelect();
    // A first click on an open node only selects it, so that it can be copied as it stands.
    if (open === false || (open && (selected || (target as Element).closest('.inspector-twisty')))) onToggle();
  }

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and takes the keys.
    <div
      id={id}
      className="inspector-line"
      role="treeitem"
      aria-level={ancestors.length + 1}
      aria-posinset={index + 1}
      aria-setsize={parent?.length ?? 1}
      aria-expanded={open}
      aria-selected={selected}
      style={{ top, height: LINE_HEIGHT, '--depth': ancestors.length } as CSSProperties}
      onClick={onClick}
    >
      <span className="inspector-twisty">{open !== undefined && <ChevronRight size={14} aria-hidden />}</span>
      <span className="inspector-key" data-index={parent?.kind === 'list' || undefined}>
        {parent?.kind === 'list' ? `[${name}]` : name || '""'}
      </span>{' '}
      <span className="inspector-preview" data-kind={value.kind}>
        {open && isContainer(value) ? extentOf(value) : quotedPreview(value, PREVIEW_CHARS)}
      </span>{' '}
      <span className="inspector-type" title={value.type}>
        {value.type}
      </span>
    </div>
  );
}
