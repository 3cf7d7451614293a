import { Client } from '../remote/client.ts';
import { locate, type Remote } from '../remote/locate.ts';
import type { RemoteOptions } from '../remote/options.ts';
import { readerBelow, remoteReader } from '../remote/reader.ts';
import type { Table, TableOptions } from '../table/table.ts';
import { openFile } from './open-file.ts';

export async function openRemote(
  input: Remote | readonly URL[],
  options: TableOptions & RemoteOptions,
): Promise<Table> {
  const client = new Client(options);
  const found = 'remote' in input ? input : await locate(input, options, client);
  switch (found.remote) {
    case 'file':
      return openFile(remoteReader(client, found.file), options);
    case 'folder': {
      const { openFolder } = await import('./folder.ts');
      return openFolder(
        found.files.map((file) => remoteReader(client, file)),
        options,
      );
    }
    case 'unlisted': {
      const { openUnlistedLanceDataset } = await import('../lance/open-dataset.ts');
      const folder = { url: new URL(found.url), name: found.name };
      return openUnlistedLanceDataset(found.name, (path, signal) => readerBelow(client, folder, path, signal), options);
    }
  }
}
