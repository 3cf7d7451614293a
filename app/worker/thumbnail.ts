/** Enough for the tallest row on a dense screen. */
const LONGEST_SIDE = 160;

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** A small copy of an image as a data URL, or undefined if the browser cannot draw it. */
export async function thumbnailOf(bytes: Uint8Array, mime: string): Promise<string | undefined> {
  let bitmap: ImageBitmap | undefined;
  try {
    bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>], { type: mime }));
    const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
    const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
    const context = canvas.getContext('2d', { willReadFrequently: true });
    if (!context) return undefined;
    context.imageSmoothingQuality = 'medium';
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    return await dataUrlOf(await canvas.convertToBlob({ type: 'image/webp', quality: 0.8 }));
  } catch {
    // Bytes that only begin like an image are still shown, as bytes.
    return undefined;
  } finally {
    bitmap?.close();
  }
}
