import { expect, test } from 'vitest';
import { plainValue } from '../../test/plain-value.ts';
import { imageIn } from './image.ts';

const bytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

test.each([
  ['image/png', '\x89PNG\r\n\x1a\n'],
  ['image/jpeg', '\xff\xd8\xff\xe0'],
  ['image/gif', 'GIF89a'],
  ['image/webp', 'RIFF....WEBPVP8 '],
  ['image/avif', '\0\0\0\x1cftypmif1\0\0\0\0mif1avif'],
  ['image/bmp', 'BM............\x28\0\0\0'],
  [undefined, 'BMW makes cars and motorcycles'],
  [undefined, 'RIFF....WAVEfmt '],
  [undefined, '<svg xmlns="http://www.w3.org/2000/svg"/>'],
])('%s is told from %j', (mime, start) => {
  expect(imageIn(plainValue(bytes(start)))?.mime).toBe(mime);
});

test('a {bytes, path} struct holds a picture, and other structs do not', () => {
  const gif = bytes('GIF87a');
  expect(imageIn(plainValue({ path: 'a.gif', bytes: gif }))).toEqual({ bytes: gif, mime: 'image/gif' });
  expect(imageIn(plainValue({ path: 'a.gif', bytes: null }))).toBeUndefined();
  expect(imageIn(plainValue({ label: 1, bytes: gif }))).toBeUndefined();
});
