/** Figures as people read them. */

const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 });
const BYTE_UNITS = ['B', 'KB', 'MB', 'GB', 'TB', 'PB'];

export const GIGABYTE = 1024 ** 3;

/** @param {number} value */
export function count(value) {
  return (Math.abs(value) < 10 ? SHORT : WHOLE).format(value);
}

/** @param {number} value */
export function bytes(value) {
  const power = Math.min(Math.floor(Math.log2(Math.max(1, value)) / 10), BYTE_UNITS.length - 1);
  return `${SHORT.format(value / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

/** @param {number} share from 0 to 1 */
export function percent(share) {
  return share > 0 && share < 0.001 ? '<0.1%' : `${count(share * 100)}%`;
}

/** @param {number} ruPerSecond */
export function rate(ruPerSecond) {
  return `${count(ruPerSecond)} RU/s`;
}

/** @param {number} dollars */
export function money(dollars) {
  return `$${WHOLE.format(dollars)}`;
}

/**
 * @param {number} amount
 * @param {string} noun in the singular
 */
export function plural(amount, noun) {
  return `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}

/**
 * A partition key or prefix. Strings keep their quotes, since "1" and 1 are different keys.
 *
 * @param {unknown[]} key
 */
export function keyText(key) {
  const isUndefined = (/** @type {unknown} */ level) => level !== null && typeof level === 'object';
  return key.map((level) => (isUndefined(level) ? 'undefined' : JSON.stringify(level))).join(' › ');
}
