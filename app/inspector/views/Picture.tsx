import { type ReactNode, useEffect, useState } from 'react';
import { sizeText } from '../../../src/values/bytes-text.ts';
import { type Image, imageIn } from '../../../src/values/image.ts';
import { preview } from '../../../src/values/preview.ts';
import type { Value } from '../../../src/values/value.ts';

interface Decoded {
  url: string;
  /** Undefined if the browser cannot draw it. */
  dimensions: string | undefined;
  image: Image;
  path: string | undefined;
}

function pathIn(value: Value): string | undefined {
  const path = value.kind === 'struct' ? value.item(value.key(0) === 'path' ? 0 : 1) : undefined;
  return path?.kind === 'text' ? preview(path, 200) : undefined;
}

/** The picture in `value`. The last one stays until this one is decoded, so that nothing flickers. */
export function Picture({ value }: { value: Value }): ReactNode {
  const [decoded, setDecoded] = useState<Decoded>();

  useEffect(() => {
    const image = imageIn(value) as Image;
    const url = URL.createObjectURL(new Blob([image.bytes as Uint8Array<ArrayBuffer>], { type: image.mime }));
    const element = Object.assign(document.createElement('img'), { src: url });
    let wanted = true;
    element
      .decode()
      .then(
        () => `${element.naturalWidth} × ${element.naturalHeight}`,
        () => undefined,
      )
      .then((dimensions) => wanted && setDecoded({ url, dimensions, image, path: pathIn(value) }));
    return () => {
      wanted = false;
      URL.revokeObjectURL(url);
    };
  }, [value]);

  if (!decoded) return null;
  const { url, dimensions, image, path } = decoded;
  const format = image.mime.replace('image/', '').toUpperCase();
  if (!dimensions)
    return <p className="inspector-note">These bytes start like a {format} picture, but cannot be drawn.</p>;
  return (
    <figure className="inspector-picture">
      <div>
        <img src={url} alt={path ?? `${format}, ${dimensions}`} />
      </div>
      <figcaption className="inspector-facts">
        {[path, format, dimensions, sizeText(image.bytes.length)].filter(Boolean).join(' · ')}
      </figcaption>
    </figure>
  );
}
