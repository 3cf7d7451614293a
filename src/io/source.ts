/** Bytes that can be read at any position. */
export interface ByteSource {
  /** For a file in a folder, its path from the folder's name down. */
  readonly name: string;
  readonly size: number;
  read(offset: number, length: number, signal?: AbortSignal): Promise<Uint8Array>;
}
