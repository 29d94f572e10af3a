// What a reader makes is kept in their browser, and goes nowhere else.

/**
 * A browser may forbid storage, or be full. The page then works, and forgets.
 * @template T @param {(storage: Storage) => T} use
 */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** What is stored as JSON under a key, or null. @param {string} key */
export function stored(key) {
  return withStorage((storage) => JSON.parse(storage.getItem(key) ?? "null"));
}

/** @param {string} key @param {unknown} value */
export function store(key, value) {
  withStorage((storage) => storage.setItem(key, JSON.stringify(value)));
}
