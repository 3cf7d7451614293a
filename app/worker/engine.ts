// The worker that serves the viewport.

import { expose, proxy } from 'comlink';
import { open } from '../../src/index.ts';
import { Session } from './session.ts';
import { installTransferHandlers } from './transfer.ts';

const engine = {
  open: async (file: File) => proxy(new Session(await open(file))),
};

export type Engine = typeof engine;

installTransferHandlers();
expose(engine);
