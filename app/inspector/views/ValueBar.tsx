import { ChevronsDownUp, ChevronsUpDown, Download } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { ToggleButton, ToggleButtonGroup } from 'react-aria-components';
import { hexText } from '../../../src/values/bytes-text.ts';
import { imageIn } from '../../../src/values/image.ts';
import { jsonText, plainText } from '../../../src/values/json.ts';
import { isContainer, type Value } from '../../../src/values/value.ts';
import { CopyButton } from '../CopyButton.tsx';
import type { Place } from '../place.ts';
import { EVERYTHING, TOP_LEVEL } from '../tree/expansion.ts';
import type { Look } from '../use-looks.ts';
import { Action } from './Action.tsx';
import type { ViewName } from './choose.ts';
import { factsOf } from './extent.ts';

interface ValueBarProps {
  value: Value;
  place: Place;
  views: readonly ViewName[];
  view: ViewName;
  onLook(change: Look): void;
}

/** The choice of view, the value's size, and what can be done with the value. */
export function ValueBar({ value, place, views, view, onLook }: ValueBarProps): ReactNode {
  const file = fileOf(value);
  const [copyLabel, copyText] = copyOf(value, view);
  const facts = useMemo(() => factsOf(value), [value]);
  return (
    <div className="inspector-bar">
      {views.length > 1 && (
        <ToggleButtonGroup
          className="inspector-views"
          aria-label="Show as"
          disallowEmptySelection
          selectedKeys={[view]}
          onSelectionChange={([chosen]) => onLook({ view: chosen as ViewName })}
        >
          {views.map((name) => (
            <ToggleButton key={name} id={name}>
              {name}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
      )}
      <span className="inspector-facts">{!(file && (view === 'Picture' || view === 'Tree')) && facts}</span>
      {view === 'Tree' && (
        <>
          <Action label="Expand all" icon={ChevronsUpDown} onPress={() => onLook({ expansion: EVERYTHING })} />
          <Action label="Collapse all" icon={ChevronsDownUp} onPress={() => onLook({ expansion: TOP_LEVEL })} />
        </>
      )}
      {file && <Action label="Save as a file" icon={Download} onPress={() => save(file, place.text)} />}
      <CopyButton label={copyLabel} text={copyText} />
    </div>
  );
}

/** What is copied follows what is shown. */
function copyOf(value: Value, view: ViewName): [label: string, text: () => string] {
  if (isContainer(value)) return ['Copy as JSON', () => jsonText(value, '  ')];
  if (!('bytes' in value)) return ['Copy value', () => plainText(value)];
  if (view === 'Hex') return ['Copy as hex', () => hexText(value.bytes)];
  if (view === 'Picture') return ['Copy as base64', () => plainText(value)];
  return ['Copy value', () => plainText({ ...value, kind: 'text' })];
}

interface FileContent {
  bytes: Uint8Array;
  ending: string;
}

function fileOf(value: Value): FileContent | undefined {
  const image = imageIn(value);
  if (image) return { bytes: image.bytes, ending: image.mime.replace('image/', '') };
  if (!('bytes' in value) || value.bytes.length === 0) return undefined;
  return { bytes: value.bytes, ending: value.kind === 'text' ? 'txt' : 'bin' };
}

function save({ bytes, ending }: FileContent, name: string): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>], { type: 'application/octet-stream' }));
  const download = `${name.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 80)}.${ending}`;
  Object.assign(document.createElement('a'), { href, download }).click();
  // Some browsers read the URL only once the user has confirmed the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
