import { useEffect, useState } from 'react';
import { valueAt } from '../../../src/values/read.ts';
import type { Value } from '../../../src/values/value.ts';
import { loadVariantValues } from '../../../src/values/variants.ts';
import { variantField } from '../../../src/variant/field.ts';
import { messageOf } from '../../file/message.ts';
import { useFile } from '../../file/store.ts';
import type { Connection } from '../../worker/connection.ts';

type Parsed = { value: Value } | { error: string };

const FIELD = variantField('json');

async function parse(connection: Connection, text: Uint8Array, signal: AbortSignal): Promise<Parsed> {
  try {
    // A view would take its whole buffer along.
    const [data] = await Promise.all([
      connection.ask('paths.parse', text.slice(), { signal }),
      loadVariantValues([FIELD]),
    ]);
    return { value: valueAt(FIELD, data, 0) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** The value that a JSON text spells, with every digit. The last stays until the next is parsed. */
export function useJson(text: Uint8Array): Parsed | undefined {
  const connection = useFile((state) => state.file?.connection);
  const [parsed, setParsed] = useState<Parsed>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    if (connection) void parse(connection, text, signal).then((result) => signal.aborted || setParsed(result));
    return () => controller.abort();
  }, [connection, text]);
  return parsed;
}
