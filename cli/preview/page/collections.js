// Small helpers for maps and lists.

/**
 * The value of a key, which is made and kept the first time.
 * @template Key, Value
 * @param {{has(key: Key): boolean, get(key: Key): Value | undefined, set(key: Key, value: Value): unknown}} cache
 * @param {Key} key
 * @param {() => Value} make
 */
function remembered(cache, key, make) {
  if (!cache.has(key)) cache.set(key, make());
  return /** @type {Value} */ (cache.get(key));
}

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) remembered(groups, keyOf(item), () => /** @type {Item[]} */ ([])).push(item);
  return groups;
}

/**
 * How many items pass a test, by bisection. Those that do must come first.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => boolean} passes
 */
function countWhile(items, passes) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
