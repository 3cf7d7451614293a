import { type ReactNode, useState } from 'react';
import {
  type BytesValue,
  type ContainerValue,
  isContainer,
  type TextValue,
  type Value,
} from '../../../src/values/value.ts';
import { CellError, FaultNote, ValueGuard } from '../CellError.tsx';
import type { Place } from '../place.ts';
import { TOP_LEVEL } from '../tree/expansion.ts';
import { TreeView } from '../tree/TreeView.tsx';
import type { Look, LookState } from '../use-looks.ts';
import { Brief } from './Brief.tsx';
import { type ViewName, viewsOf } from './choose.ts';
import { HexView } from './HexView.tsx';
import { Picture } from './Picture.tsx';
import { TextView } from './TextView.tsx';
import { Transcript } from './Transcript.tsx';
import { useJson } from './use-json.ts';
import { ValueBar } from './ValueBar.tsx';
import { VectorBars } from './VectorBars.tsx';
import './views.css';

interface ValueViewProps extends LookState {
  value: Value;
  place: Place;
}

// `viewsOf` offers a view only for the kinds of value that it takes.
const VIEWS: Record<ViewName, (props: ValueViewProps) => ReactNode> = {
  Plain: Brief,
  Picture,
  Text: ({ value }) => <TextView bytes={(value as BytesValue).bytes} />,
  Hex: ({ value }) => <HexView bytes={(value as BytesValue).bytes} />,
  Transcript: ({ value }) => <Transcript value={value as ContainerValue} />,
  Tree: (props) => (isContainer(props.value) ? <ValueTree {...props} /> : <JsonTree {...props} />),
};

function ValueTree({ value, place, look, onLook }: ValueViewProps): ReactNode {
  const container = value as ContainerValue;
  return (
    <>
      {container.norm && <VectorBars value={container} />}
      <TreeView
        value={container}
        place={place}
        showsOrigins={place.source !== undefined}
        expansion={look.expansion ?? TOP_LEVEL}
        onExpansion={(expansion) => onLook({ expansion })}
        drawLeaf={(leaf, leafPlace) => <Leaf value={leaf} place={leafPlace} />}
      />
    </>
  );
}

/** The tree of a string. No path leads into it, so its nodes cannot be columns. */
function JsonTree({ value, place, ...lookState }: ValueViewProps): ReactNode {
  const parsed = useJson((value as TextValue).bytes);
  if (!parsed) return <p className="inspector-facts">Loading…</p>;
  if ('error' in parsed) return <CellError message={`This text cannot be shown as a tree: ${parsed.error}`} />;
  return <ValueTree value={parsed.value} place={{ ...place, source: undefined }} {...lookState} />;
}

/** A whole value, in the view that suits it or that the user chose. */
export function ValueView(props: ValueViewProps): ReactNode {
  return (
    <ValueGuard value={props.value}>
      <ChosenView {...props} />
    </ValueGuard>
  );
}

function ChosenView(props: ValueViewProps): ReactNode {
  const { value, place, look, onLook } = props;
  const views = viewsOf(value);
  const view = views.find((name) => name === look.view) ?? views[0];
  const View = VIEWS[view];
  return (
    <>
      {value.fault && <FaultNote fault={value.fault} />}
      <div className="inspector-value" data-view={view}>
        <ValueBar value={value} place={place} views={views} view={view} onLook={onLook} />
        <View {...props} />
      </div>
    </>
  );
}

function Leaf({ value, place }: { value: Value; place: Place }): ReactNode {
  const [look, setLook] = useState<Look>({});
  return 'bytes' in value ? (
    <ValueView value={value} place={place} look={look} onLook={(change) => setLook({ ...look, ...change })} />
  ) : (
    <Brief value={value} />
  );
}
