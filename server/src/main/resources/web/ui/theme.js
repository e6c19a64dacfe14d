/** Light and dark. The colours live in base.css; charts read them from there. */

const PREFERS_DARK = matchMedia('(prefers-color-scheme: dark)');

/** Sends `change` when the colours have changed. */
export const themeEvents = new EventTarget();

/**
 * @typedef {object} Theme
 * @property {string} text
 * @property {string} muted
 * @property {string} line
 * @property {string} surface
 * @property {string} bad
 * @property {string} font
 * @property {string[]} series
 * @property {string[]} heat from idle to a spent budget, in order of lightness
 */

/** @returns {Theme} */
export function currentTheme() {
  const style = getComputedStyle(document.documentElement);
  const value = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  return {
    text: value('text'),
    muted: value('muted'),
    line: value('line'),
    surface: value('surface'),
    bad: value('bad'),
    font: value('font'),
    series: value('series').split(/\s+/),
    heat: value('heat').split(/,\s*/),
  };
}

/** @param {string} name light or dark */
export function setTheme(name) {
  document.documentElement.dataset.theme = name;
  themeEvents.dispatchEvent(new Event('change'));
}

/** Switches to the other theme, and returns its name. */
export function toggleTheme() {
  const other = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  setTheme(other);
  return other;
}

export function followSystemTheme() {
  const follow = () => setTheme(PREFERS_DARK.matches ? 'dark' : 'light');
  PREFERS_DARK.addEventListener('change', follow);
  follow();
}
