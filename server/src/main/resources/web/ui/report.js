/** The frame of a report that is saved as one page. */

import { h } from './dom.js';
import { followSystemTheme, toggleTheme } from './theme.js';

/** @param {(data: any) => Node} render draws the data that the page carries */
export function showReport(render) {
  followSystemTheme();
  const data = JSON.parse(document.getElementById('data')?.textContent ?? 'null');
  const header = h(
    'header',
    { class: 'row spread' },
    h('div', {}, h('p', { class: 'eyebrow' }, 'Orrery'), h('h1', {}, document.title)),
    h('button', { type: 'button', onclick: toggleTheme }, 'Light / dark'),
  );
  document.body.append(h('main', { class: 'report stack' }, header, render(data)));
}
