import { type ReactNode, useState } from 'react';
import type { BytesValue, ContainerValue, Value } from '../../../src/values/value.ts';
import { ValueGuard } from '../CellError.tsx';
import type { Path } from '../path.ts';
import { TOP_LEVEL } from '../tree/expansion.ts';
import { TreeView } from '../tree/TreeView.tsx';
import type { Look, LookState } from '../use-looks.ts';
import { Brief } from './Brief.tsx';
import { type ViewName, viewsOf } from './choose.ts';
import { HexView } from './HexView.tsx';
import { Picture } from './Picture.tsx';
import { TextView } from './TextView.tsx';
import { Transcript } from './Transcript.tsx';
import { ValueBar } from './ValueBar.tsx';
import './views.css';

interface ValueViewProps extends LookState {
  value: Value;
  path: Path;
}

// `viewsOf` offers a view only for the kinds of value that it takes.
const VIEWS: Record<ViewName, (props: ValueViewProps) => ReactNode> = {
  Plain: Brief,
  Picture,
  Text: ({ value }) => <TextView bytes={(value as BytesValue).bytes} />,
  Hex: ({ value }) => <HexView bytes={(value as BytesValue).bytes} />,
  Transcript: ({ value }) => <Transcript value={value as ContainerValue} />,
  Tree: ({ value, path, look, onLook }) => (
    <TreeView
      value={value as ContainerValue}
      path={path}
      expansion={look.expansion ?? TOP_LEVEL}
      onExpansion={(expansion) => onLook({ expansion })}
      drawLeaf={(leaf, leafPath) => <Leaf value={leaf} path={leafPath} />}
    />
  ),
};

/** A whole value, in the view that suits it or that the user chose. */
export function ValueView(props: ValueViewProps): ReactNode {
  return (
    <ValueGuard value={props.value}>
      <ChosenView {...props} />
    </ValueGuard>
  );
}

function ChosenView(props: ValueViewProps): ReactNode {
  const { value, path, look, onLook } = props;
  const views = viewsOf(value);
  const view = views.find((name) => name === look.view) ?? views[0];
  const View = VIEWS[view];
  return (
    <div className="inspector-value" data-view={view}>
      <ValueBar value={value} path={path} views={views} view={view} onLook={onLook} />
      <View {...props} />
    </div>
  );
}

function Leaf({ value, path }: { value: Value; path: Path }): ReactNode {
  const [look, setLook] = useState<Look>({});
  return 'bytes' in value ? (
    <ValueView value={value} path={path} look={look} onLook={setLook} />
  ) : (
    <Brief value={value} />
  );
}
