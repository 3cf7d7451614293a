export * from '../heap';
