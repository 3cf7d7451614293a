import { ioError } from '../../src/errors.ts';

/** An insecure origin has only this way, which works for a few seconds after a click or a key. */
function copyByCommand(text: string): void {
  function fill(event: ClipboardEvent): void {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  }
  document.addEventListener('copy', fill);
  const isCopied = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  if (!isCopied) throw new Error('The copy command was refused.');
}

/** Takes a promise, since Safari refuses a write that starts after an `await`. */
export async function writeClipboard(text: Promise<string>): Promise<void> {
  try {
    if (!navigator.clipboard) return copyByCommand(await text);
    const blob = text.then((content) => new Blob([content], { type: 'text/plain' }));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
  } catch {
    // The browser's error hides why the text could not be made.
    await text;
    throw ioError('The browser refused the clipboard', 'Allow it, keep this tab in front, and copy again.');
  }
}
