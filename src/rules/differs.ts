/** Compares deeply. An `undefined` field equals a missing field, because both are stored the same way. */
export function differs(a: unknown, b: unknown): boolean {
  if (a === b) return false;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return true;
  const differsAt = (key: string): boolean => differs(Reflect.get(a, key), Reflect.get(b, key));
  return Object.keys(a).some(differsAt) || Object.keys(b).some((key) => !(key in a) && differsAt(key));
}
