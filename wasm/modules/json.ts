export * from '../heap';
export * from '../json/inflate-stream';
export * from '../json/parse';
export * from '../json/split';
