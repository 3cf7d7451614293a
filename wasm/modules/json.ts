export * from '../heap';
export * from '../json/parse';
