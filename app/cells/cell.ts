import { preview } from '../../src/values/preview.ts';
import type { Value } from '../../src/values/value.ts';
import { messageOf } from '../file/message.ts';

/** What the grid shows of one value. */
export interface Cell {
  readonly kind: Value['kind'] | 'error';
  /** A preview of the value, or the error's message. */
  readonly text: string;
  /** A data URL, if the value is a picture. */
  readonly thumbnail?: string;
}

export const PREVIEW_CHARS = 256;

export const cellOf = (value: Value): Cell => ({ kind: value.kind, text: preview(value, PREVIEW_CHARS) });

export const failedCell = (error: unknown): Cell => ({ kind: 'error', text: messageOf(error) });
