export * from '../codecs/index';
export * from '../heap';
