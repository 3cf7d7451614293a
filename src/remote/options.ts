export interface RemoteOptions {
  /** Called as bytes arrive, with how many this opening has fetched so far. */
  onFetch?: (bytes: number) => void;
  /**
   * Asked before more than 50 MB are downloaded from a host that ignores ranges; without it, that is refused.
   * `size` is undefined if the host does not state it.
   */
  confirmDownload?: (file: { name: string; size: number | undefined }) => boolean | Promise<boolean>;
}
