import type { ChangeEvent, ReactElement } from 'react';
import { openFiles } from './open.ts';

const INPUT_ID = 'file-input';

/** Shows the browser's file picker. */
export function pickFile(): void {
  document.getElementById(INPUT_ID)?.click();
}

function openPicked({ currentTarget: input }: ChangeEvent<HTMLInputElement>): void {
  openFiles([...(input.files ?? [])]);
  // Otherwise picking the same file again, after it was rewritten, would do nothing.
  input.value = '';
}

/** It accepts any name, since the format is told from the bytes. */
export function FileInput(): ReactElement {
  return <input id={INPUT_ID} type="file" aria-label="File to open" hidden onChange={openPicked} />;
}
