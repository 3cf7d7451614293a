import type { DataType } from 'apache-arrow';
import { unsupported } from '../../../errors.ts';
import { withValidity } from '../arrays.ts';
import { BLOB_PLACE, blobPage } from '../blobs.ts';
import { lengthOf } from '../bytes.ts';
import { Column, type Context, type Page } from '../column.ts';
import { Workspace } from '../decode/workspace.ts';
import { readColumn, type StoredPage } from '../file.ts';
import { type Leaf, leafField } from '../leaves.ts';
import { assemble } from './assemble.ts';
import { BLOB_DESCRIPTOR, blobV2Page } from './blob-v2.ts';
import { openConstant } from './constant.ts';
import { openFullZip } from './full-zip.ts';
import { layersOf, rowLevel } from './layers.ts';
import { type PageLayout, parsePageLayout } from './layout.ts';
import { openMiniBlock } from './mini-block.ts';

/** From 2.1 on, a leaf's one column also holds the lists and structs around it, as levels. */
export async function openColumn21(context: Context, leaf: Leaf): Promise<Column> {
  const { pages } = await readColumn(leaf.file, leaf.columns.get(leafField(leaf).id) ?? -1, context.signal);
  const types = leaf.path.map(({ field }) => field.type).reverse();
  return new Column(context.place, pages, async (page) => {
    const layout = parsePageLayout(page.encoding);
    if (leafField(leaf).storage !== 'blob descriptors') return openPage(context, page, layout, types);
    const descriptors = await openPage(context, page, layout, types.with(0, BLOB_DESCRIPTOR));
    return blobV2Page(leaf, descriptors, lengthOf(page.rows), context.signal);
  });
}

async function openPage(context: Context, page: StoredPage, layout: PageLayout, types: DataType[]): Promise<Page> {
  const layers = layersOf(types, layout.layers);
  switch (layout.kind) {
    case 'mini-block':
      return openMiniBlock(context, page, layout, layers);
    case 'full-zip':
      return openFullZip(context, page, layout, layers);
    case 'constant':
      return openConstant(context, page, layout, layers);
    case 'blob': {
      if (rowLevel(layers) > 0) throw unsupported('Marquetry cannot read blobs inside a list');
      const places = await openPage(context, page, layout.inner, [BLOB_PLACE]);
      return blobPage(context, types[0], places, lengthOf(page.rows), (blobs, ranges) =>
        new Workspace(context.wasm).use((space) => {
          // An empty blob's position holds its definition level, above 16 bits of repetition.
          const def = Uint16Array.from(ranges, ({ start, end }) => (end > start ? 0 : start >>> 16));
          const levels = { def: space.load(def).address, count: def.length };
          return assemble(space, layers, levels, def.length, (_, validity) => withValidity(blobs, validity));
        }),
      );
    }
  }
}
