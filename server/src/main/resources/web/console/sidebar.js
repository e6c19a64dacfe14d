/** The list of views, databases and containers. */

import { h } from '../ui/dom.js';
import { toggleTheme } from '../ui/theme.js';
import { currentAddress, linkTo } from './address.js';
import { catalogEvents, listDatabases } from './api/catalog.js';
import { forgetKey, hasOwnKey } from './api/signing.js';
import { deleteDatabase, newContainer, newDatabase } from './catalog-dialogs.js';
import { button } from './forms.js';
import { fillIfChanged, poll } from './live.js';

/** @import { Database } from './api/catalog.js' */

export const STORED_THEME = 'orrery.theme';

const REFRESH_MILLIS = 4000;

/** @param {AbortSignal} signal */
export function sidebar(signal) {
  const tree = h('div', { class: 'tree' });
  const element = h(
    'nav',
    { class: 'sidebar', 'aria-label': 'Main' },
    h(
      'a',
      { class: 'brand', href: '#/' },
      h('img', { src: 'console/icon.svg', alt: '' }),
      'Orrery',
    ),
    h('a', { class: 'entry', href: '#/' }, 'Overview'),
    h('a', { class: 'entry', href: '#/jobs' }, 'Jobs'),
    h(
      'div',
      { class: 'group eyebrow' },
      h('span', {}, 'Databases'),
      iconButton('+', 'New database', newDatabase),
    ),
    tree,
    h(
      'div',
      { class: 'row' },
      button('Light / dark', () => localStorage.setItem(STORED_THEME, toggleTheme()), 'small'),
      hasOwnKey() && button('Forget key', signOut, 'small'),
    ),
  );

  function markCurrent() {
    const { view, name } = currentAddress();
    const current = name ? linkTo(name) : `#/${view}`;
    for (const link of element.querySelectorAll('.entry')) {
      link.ariaCurrent = link.getAttribute('href') === current ? 'page' : null;
    }
  }

  async function load() {
    const databases = await listDatabases();
    fillIfChanged(tree, databases, () =>
      databases.length > 0 ? databases.map(branch) : h('p', { class: 'group muted' }, 'None yet'),
    );
    markCurrent();
  }

  // The view beside it says when the server cannot be reached.
  const refresh = poll(signal, REFRESH_MILLIS, load, h('div'));
  catalogEvents.addEventListener('change', refresh, { signal });
  addEventListener('hashchange', markCurrent, { signal });
  return element;
}

function signOut() {
  forgetKey();
  location.reload();
}

/** @param {Database} database */
function branch({ id, containers }) {
  const heading = h(
    'div',
    { class: 'group database' },
    h('span', { title: id }, id),
    iconButton('×', `Delete the database ${id}`, () => deleteDatabase(id)),
    iconButton('+', `New container in ${id}`, () => newContainer(id)),
  );
  const links = containers.map(({ id: container }) =>
    h(
      'a',
      { class: 'entry nested', href: linkTo({ database: id, container }), title: container },
      container,
    ),
  );
  return [heading, ...links];
}

/**
 * @param {string} symbol
 * @param {string} label
 * @param {() => void} onclick
 */
function iconButton(symbol, label, onclick) {
  return h(
    'button',
    { type: 'button', class: 'icon', title: label, 'aria-label': label, onclick },
    symbol,
  );
}
