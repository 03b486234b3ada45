/** Whether two values would be stored differently, so a field that is `undefined` counts as missing. */
export function differs(a: unknown, b: unknown): boolean {
  return a !== b && JSON.stringify(a) !== JSON.stringify(b);
}
