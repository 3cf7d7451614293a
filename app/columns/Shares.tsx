import type { ReactElement, ReactNode } from 'react';
import type { ColumnPath } from '../../src/table/path.ts';
import type { PathCount } from '../../src/variant/tally.ts';
import { OriginMark } from '../paths/OriginMark.tsx';
import { isPartlyShredded, percentText, typeMix } from '../paths/shares.ts';
import { showRowsWhere } from '../paths/show-rows.ts';
import { countText, quantityText } from '../shell/count-text.ts';

interface SharesProps {
  /** Undefined where no filter can name it. */
  path: ColumnPath | undefined;
  text: string;
  count: PathCount;
}

/** One type's share of a path's values. A click shows their rows. */
export function TypeShare({ path, text, count, type }: SharesProps & { type: [string, number] }): ReactElement {
  const [name, values] = type;
  const percent = percentText(values, count.count);
  const title = `${name}: ${countText(values)} of ${quantityText(count.count, 'value')}`;
  const content = (
    <>
      <span className="share-name">{name}</span> {values < count.count && <b>{percent}</b>}
    </>
  );
  return path ? (
    <button
      type="button"
      className="share"
      title={`${title}\nShow these rows`}
      aria-label={`${name} ${percent} of ${text}: show these rows`}
      onClick={() => showRowsWhere(path, (subject) => `typeof(${subject}) = '${name}'`)}
    >
      {content}
    </button>
  ) : (
    <span className="share" title={title}>
      {content}
    </span>
  );
}

const shreddedText = ({ shredded, count }: PathCount): string =>
  `${percentText(shredded, count)} shredded: ${countText(shredded)} of ${quantityText(count, 'value')}`;

export function ShreddedMark({ count }: { count: PathCount }): ReactElement {
  const origin = isPartlyShredded(count) ? 'mixed' : count.shredded > 0 ? 'shredded' : 'residual';
  return <OriginMark origin={origin} title={shreddedText(count)} />;
}

/** The shares that `shareCount` counts, then `children`. */
export function Shares({ children, ...props }: SharesProps & { children?: ReactNode }): ReactElement {
  const { count } = props;
  const types = typeMix(count);
  return (
    <div className="shares">
      {types.length > 1 && types.map((type) => <TypeShare key={type[0]} {...props} type={type} />)}
      {isPartlyShredded(count) && (
        <span className="share shredded" title={shreddedText(count)}>
          <span className="share-name">shredded</span> <b>{percentText(count.shredded, count.count)}</b>
        </span>
      )}
      {children}
    </div>
  );
}
