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
