import type { ChangeEvent, ReactElement } from 'react';
import { type Shell, useShell } from '../shell.ts';
import { pickedFiles } from './listing.ts';
import { openFiles } from './open.ts';

const INPUT_ID = 'file-input';

function pick(isFolder: boolean): void {
  const input = document.getElementById(INPUT_ID) as HTMLInputElement;
  input.webkitdirectory = isFolder;
  input.click();
}

/** Shows the browser's file picker. */
export const pickFile = (): void => pick(false);
export const pickFolder = (): void => pick(true);

function openPicked(shell: Shell, { currentTarget: input }: ChangeEvent<HTMLInputElement>): void {
  void pickedFiles(shell, [...(input.files ?? [])]).then((files) => openFiles(shell, files));
  // Otherwise picking the same file again, after it was rewritten, would do nothing.
  input.value = '';
}

/** It accepts any name, since the format is told from the bytes. */
export function FileInput(): ReactElement {
  const shell = useShell();
  return (
    <input
      id={INPUT_ID}
      type="file"
      multiple
      aria-label="Files to open"
      hidden
      onChange={(event) => openPicked(shell, event)}
    />
  );
}
