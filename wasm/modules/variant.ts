export { rebaseOffsets } from '../arrays/offsets';
export * from '../heap';
export * from '../variant/join';
export * from '../variant/locate';
export * from '../variant/slots';
export * from '../variant/split';
export * from '../variant/typed';
