import { type ComponentType, lazy } from 'react';

/** A named export that loads when it is first drawn. Draw it within `Lazily`. */
export function lazyPart<Name extends string, Props>(
  load: () => Promise<Record<NoInfer<Name>, ComponentType<Props>>>,
  name: Name,
): ComponentType<Props> {
  return lazy(async () => ({ default: (await load())[name] })) as ComponentType<Props>;
}
