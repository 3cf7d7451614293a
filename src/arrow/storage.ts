/** What each storage's buffers hold. Views are followed by any number of buffers of bytes. */
export const BUFFERS = {
  null: [],
  bits: ['validity', 'values'],
  'fixed width': ['validity', 'values'],
  bytes: ['validity', 'offsets', 'bytes'],
  'large bytes': ['validity', 'offsets', 'bytes'],
  views: ['validity', 'views'],
  list: ['validity', 'offsets'],
  'large list': ['validity', 'offsets'],
  'list view': ['validity', 'offsets', 'sizes'],
  'large list view': ['validity', 'offsets', 'sizes'],
  'fixed-size list': ['validity'],
  struct: ['validity'],
  'sparse union': ['type ids'],
  'dense union': ['type ids', 'offsets'],
  'run-end encoded': [],
  dictionary: ['validity', 'indices'],
} satisfies Record<string, string[]>;

/** How an array lies in buffers and children. */
export type Storage = keyof typeof BUFFERS;
