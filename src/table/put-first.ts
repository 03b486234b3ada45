/** Moves the matching items to the front, and otherwise keeps the order. */
export function putFirst<Item>(items: readonly Item[], isFirst: (item: Item) => unknown): Item[] {
  return [...items.filter(isFirst), ...items.filter((item) => !isFirst(item))];
}
