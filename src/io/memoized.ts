/** Runs `make` once for each key, and keeps its result for as long as the key lives. */
export function memoized<Key extends object, Result>(make: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined || results.has(key)) return known as Result;
    const result = make(key);
    results.set(key, result);
    return result;
  };
}
