/**
 * `{ ...base, ...more }`, for paths that every request takes. Node 20 is some twenty times slower at
 * a literal that begins with a spread and then gains a key.
 */
export function merge<Base extends object, More extends object>(
  base: Base,
  more: More,
): Base & More {
  return Object.assign({}, base, more);
}
