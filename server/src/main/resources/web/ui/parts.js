/** The pieces that reports and the console are made of. */

import { h } from './dom.js';

/** @import { Child } from './dom.js' */
/** @typedef {'good' | 'warn' | 'bad' | 'info'} Tone */

const TONE_MARKS = { good: '✓', warn: '!', bad: '!', info: 'i' };
const COPIED_MILLIS = 1500;

/**
 * @param {Child} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return h('section', { class: 'card' }, title && h('h2', {}, title), ...children);
}

/**
 * The sentence that tops a page.
 *
 * @param {Tone} tone
 * @param {Child} headline
 * @param {Child} [detail]
 */
export function verdict(tone, headline, detail) {
  return h(
    'div',
    { class: `verdict ${tone}` },
    h('span', { class: 'mark', 'aria-hidden': 'true' }, TONE_MARKS[tone]),
    h('div', {}, h('p', { class: 'headline' }, headline), detail && h('div', {}, detail)),
  );
}

/** @param {[label: string, value: Child, note?: Child][]} figures */
export function stats(figures) {
  const tiles = figures.map(([label, value, note]) =>
    h('div', {}, h('dt', {}, label), h('dd', {}, value), note && h('dd', { class: 'note' }, note)),
  );
  return h('dl', { class: 'stats' }, tiles);
}

/**
 * @template Row
 * @param {{title: string, cell: (row: Row) => Child, numeric?: boolean}[]} columns
 * @param {Row[]} rows
 */
export function table(columns, rows) {
  const align = (/** @type {{numeric?: boolean}} */ column) => column.numeric && 'numeric';
  const headings = columns.map((column) =>
    h('th', { scope: 'col', class: align(column) }, column.title),
  );
  const cells = (/** @type {Row} */ row) =>
    columns.map((column) => h('td', { class: align(column) }, column.cell(row)));
  const body = rows.map((row) => h('tr', {}, cells(row)));
  return h(
    'div',
    { class: 'scrolls' },
    h('table', {}, h('thead', {}, h('tr', {}, headings)), h('tbody', {}, body)),
  );
}

/**
 * @param {string} text
 * @param {Tone} [tone]
 */
export function badge(text, tone = 'info') {
  return h('span', { class: `badge ${tone}` }, text);
}

/**
 * A bar that shows how much of a limit is used.
 *
 * @param {number} share 1 at the limit
 * @param {Child} text
 * @param {Tone} [tone] by default, a warning that grows towards the limit
 */
export function meter(share, text, tone = toneOfUse(share)) {
  const used = h('span', { class: tone });
  used.style.width = share > 0 ? `max(2px, ${Math.min(1, share) * 100}%)` : '0';
  return h(
    'span',
    { class: 'meter' },
    h('span', { class: 'track', 'aria-hidden': 'true' }, used),
    h('span', { class: 'figure' }, text),
  );
}

/**
 * @param {number} share
 * @returns {Tone}
 */
function toneOfUse(share) {
  if (share >= 0.95) {
    return 'bad';
  }
  return share >= 0.8 ? 'warn' : 'info';
}

/** @param {Child[]} entries */
export function bullets(entries) {
  const items = entries.map((entry) => h('li', {}, entry));
  return items.length > 0 && h('ul', {}, items);
}

/** @param {string} text */
export function codeBlock(text) {
  const copy = h('button', { type: 'button', class: 'small' }, 'Copy');
  copy.addEventListener('click', async () => {
    await navigator.clipboard.writeText(text);
    copy.textContent = 'Copied';
    setTimeout(() => copy.replaceChildren('Copy'), COPIED_MILLIS);
  });
  return h('div', { class: 'code' }, h('pre', { tabindex: 0 }, text), navigator.clipboard && copy);
}
