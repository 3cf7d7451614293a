// Regular expressions are RE2's, as DuckDB's are. Their time is linear in the text, so none can run away.

import { RE2JS } from 're2js';
import { utf8 } from '../../../io/utf8.ts';
import { decodeText } from '../../../values/bytes-text.ts';
import { FilterError } from '../../language/filter-error.ts';
import { mapScalars } from '../../vector/scalars.ts';
import { BOOLEAN, TEXT } from '../../vector/vector.ts';
import type { Bound } from '../bound.ts';
import { constantOf, expecting } from '../coerce.ts';
import { type Call, type Definitions, strict } from './definition.ts';

const MAX_PATTERN_LENGTH = 1000;

function compile(pattern: Bound): RE2JS {
  const text = constantOf(pattern, 'string', 'a regular expression');
  if (text.length > MAX_PATTERN_LENGTH)
    throw new FilterError(pattern.at, `a regular expression may have up to ${MAX_PATTERN_LENGTH} characters`);
  try {
    return RE2JS.compile(text);
  } catch (error) {
    throw new FilterError(
      pattern.at,
      (error as Error).message.replace(/^error parsing regexp: /, 'this regular expression has a fault: '),
    );
  }
}

function matches(text: Bound, pattern: Bound): Call {
  const regexp = compile(pattern);
  return strict([expecting(text, 'text'), pattern], BOOLEAN, (frame, texts) =>
    mapScalars(frame, texts, BOOLEAN, (bytes: Uint8Array) => regexp.test(decodeText(bytes))),
  );
}

/** Gives the empty text where nothing matches. */
function extract(text: Bound, pattern: Bound, ...rest: Bound[]): Call {
  const regexp = compile(pattern);
  const group = rest.length > 0 ? Number(constantOf(rest[0], 'number', 'a group')) : 0;
  if (group < 0 || group > regexp.groupCount())
    throw new FilterError(rest[0].at, `the regular expression has no group ${group}`);
  return strict([expecting(text, 'text'), pattern, ...rest], TEXT, (frame, texts) =>
    mapScalars(frame, texts, TEXT, (bytes: Uint8Array) => {
      const matcher = regexp.matcher(decodeText(bytes));
      return utf8((matcher.find() && matcher.group(group)) || '');
    }),
  );
}

export const REGEXP_FUNCTIONS: Definitions = { regexp_matches: [2, 2, matches], regexp_extract: [2, 3, extract] };
