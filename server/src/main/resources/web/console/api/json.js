/** JSON as items hold it. */

/** @type {((text: string) => unknown) | undefined} */
const rawJson = /** @type {any} */ (JSON).rawJSON;

/**
 * Parses JSON so that writing it again changes no number. JavaScript would round a 64-bit integer,
 * and saving an item would then corrupt it.
 *
 * @param {string} text
 * @returns {any}
 */
export function parseExactly(text) {
  /** @type {(name: string, value: unknown, context?: {source: string}) => unknown} */
  const keepDigits = (_name, value, context) => {
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) {
      return value;
    }
    if (!rawJson || !context) {
      throw new Error('This browser would round a long number in the data. Use a newer one.');
    }
    return rawJson(context.source);
  };
  return JSON.parse(text, keepDigits);
}

/**
 * @param {unknown} value
 * @returns {value is import('./types.js').Item}
 */
export function isObject(value) {
  return (
    value !== null && typeof value === 'object' && Object.getPrototypeOf(value) === Object.prototype
  );
}

/**
 * An item's partition key, in which an empty object stands for a missing property.
 *
 * @param {import('./types.js').Item} item
 * @param {string[]} paths such as `/address/city` or `/"first name"`
 */
export function keyOf(item, paths) {
  return paths.map((path) => {
    /** @type {unknown} */
    let value = item;
    for (const [, quoted, plain] of path.matchAll(/\/(?:"((?:[^"\\]|\\.)*)"|([^/]+))/g)) {
      const name = plain ?? quoted.replace(/\\(.)/g, '$1');
      value = isObject(value) && Object.hasOwn(value, name) ? value[name] : undefined;
    }
    return value === undefined || isObject(value) ? {} : value;
  });
}

/**
 * JSON that a header can carry.
 *
 * @param {unknown} value
 */
export function asciiJson(value) {
  const escaped = (/** @type {string} */ unit) =>
    `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}
