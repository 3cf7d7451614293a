import type { OpenFile } from '../file/store.ts';
import { initialView, type ViewState } from './state.ts';

/** How a file is shown when no link or earlier view says otherwise. */
export async function startingView({ fields }: OpenFile): Promise<ViewState> {
  return initialView(fields);
}
