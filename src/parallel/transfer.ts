import { Data, type Field, Schema } from 'apache-arrow';
import { type TransferHandler, transferHandlers } from 'comlink';
import { DataError, type DataErrorCode, type DataErrorParts, errorParts } from '../errors.ts';
import { type Choice, SeveralTablesError } from '../table/files.ts';
import { packData, reviveField, unpackData, type WireData } from './arrow-wire.ts';

const dataHandler: TransferHandler<Data, WireData> = {
  canHandle: (value) => value instanceof Data,
  serialize(data) {
    const transfer = new Set<ArrayBuffer>();
    return [packData(data, transfer), [...transfer]];
  },
  deserialize: unpackData,
};

const schemaHandler: TransferHandler<Schema, { fields: Field[]; metadata: Map<string, string> }> = {
  canHandle: (value) => value instanceof Schema,
  serialize: ({ fields, metadata }) => [{ fields, metadata }, []],
  deserialize: ({ fields, metadata }) => new Schema(fields.map(reviveField), metadata),
};

type ThrowHandler = TransferHandler<
  { value: unknown },
  { code?: DataErrorCode; parts: DataErrorParts; message: string; choices?: readonly Choice[] }
>;

/** Comlink's own handler of thrown values drops a DataError's class and code. */
function keepingDataErrors(original: ThrowHandler): ThrowHandler {
  return {
    canHandle: original.canHandle,
    serialize(thrown) {
      const error = thrown.value;
      if (!(error instanceof DataError)) return original.serialize(thrown);
      const choices = error instanceof SeveralTablesError ? error.choices : undefined;
      return [{ code: error.code, parts: errorParts(error), message: error.message, choices }, []];
    },
    deserialize(wire) {
      if (wire.choices) throw new SeveralTablesError(wire.parts, wire.choices);
      if (wire.code) throw Object.assign(new DataError(wire.code, wire.parts), { message: wire.message });
      return original.deserialize(wire);
    },
  };
}

/** Lets DataError, Schema and Data cross as an argument or a result. */
export function installTransferHandlers(): void {
  if (transferHandlers.has('arrow-data')) return;
  transferHandlers.set('arrow-data', dataHandler);
  transferHandlers.set('arrow-schema', schemaHandler);
  transferHandlers.set('throw', keepingDataErrors(transferHandlers.get('throw') as ThrowHandler));
}
