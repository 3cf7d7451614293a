const REPORT_MILLIS = 100;

/** Takes a running total of bytes, and passes on how much it has grown, a few times a second. */
export function fetchMeter(onMore: (bytes: number) => void): (total: number) => void {
  let latest = 0;
  let reported = 0;
  return (total) => {
    const isWaiting = latest > reported;
    latest = total;
    if (isWaiting) return;
    setTimeout(() => {
      onMore(latest - reported);
      reported = latest;
    }, REPORT_MILLIS);
  };
}
