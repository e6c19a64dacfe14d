/** Starts the console, and shows the view that the address names. */

import { fill, h } from '../ui/dom.js';
import { card, verdict } from '../ui/parts.js';
import { followSystemTheme, setTheme } from '../ui/theme.js';
import { currentAddress } from './address.js';
import { ApiError, accountEvents, call } from './api/http.js';
import { forgetKey, rememberKey } from './api/signing.js';
import { containerPage } from './container-page.js';
import { field, form, textInput } from './forms.js';
import { demo } from './home/demo.js';
import { overview } from './home/overview.js';
import { jobsView } from './jobs.js';
import { emptyState } from './live.js';
import { STORED_THEME, sidebar } from './sidebar.js';

let session = new AbortController();

function showConsole() {
  session = new AbortController();
  const { signal } = session;
  const page = h('div', { class: 'stack', tabindex: -1 });
  let view = new AbortController();

  function navigate() {
    view.abort();
    view = new AbortController();
    document.querySelector('dialog')?.close();
    const { title, content } = pageAt(AbortSignal.any([signal, view.signal]));
    document.title = `${title} · Orrery`;
    fill(page, content);
    scrollTo(0, 0);
    page.focus({ preventScroll: true });
  }

  fill(
    document.body,
    h('div', { class: 'frame' }, sidebar(signal), h('main', { class: 'stack' }, demo.banner, page)),
  );
  addEventListener('hashchange', navigate, { signal });
  accountEvents.addEventListener('unauthorized', askForKey, { signal });
  navigate();
}

/** @param {AbortSignal} signal aborted when the page is left */
function pageAt(signal) {
  const { view, name, settings } = currentAddress();
  if (name) {
    return { title: name.container, content: containerPage(name, view, settings, signal) };
  }
  if (view === 'jobs') {
    return { title: 'Jobs', content: jobsView(signal) };
  }
  if (view === '') {
    return { title: 'Overview', content: overview(signal) };
  }
  return {
    title: 'Not found',
    content: card(
      false,
      emptyState('There is no such page', h('a', { href: '#/' }, 'Go to the overview')),
    ),
  };
}

async function isKeyAccepted() {
  // Any other failure is for the views to show, since they keep trying.
  return call('GET', []).then(
    () => true,
    (error) => !(error instanceof ApiError && error.status === 401),
  );
}

function askForKey() {
  session.abort();
  forgetKey();
  const key = textInput({ type: 'password' });

  async function signIn() {
    rememberKey(key.value);
    if (!(await isKeyAccepted())) {
      forgetKey();
      throw new Error('The server does not accept that key.');
    }
    showConsole();
  }

  const hint = 'It stays in this tab and signs each request. It is never sent.';
  showAlone(
    h('p', {}, 'This server has an account key of its own.'),
    form(
      [field('Account key', key, hint)],
      [h('button', { class: 'primary' }, 'Open the console')],
      signIn,
    ),
  );
  key.focus();
}

/** @param {Node[]} content */
function showAlone(...content) {
  const brand = h(
    'span',
    { class: 'brand' },
    h('img', { src: 'console/icon.svg', alt: '' }),
    'Orrery',
  );
  fill(document.body, h('main', { class: 'alone' }, card(brand, content)));
}

const theme = localStorage.getItem(STORED_THEME);
if (theme) {
  setTheme(theme);
} else {
  followSystemTheme();
}

if (!isSecureContext) {
  const secure = location.href.replace(/^http:/, 'https:');
  showAlone(
    verdict(
      'warn',
      'Browsers sign requests only on localhost or over HTTPS.',
      h('a', { href: secure }, secure),
    ),
  );
} else if (await isKeyAccepted()) {
  showConsole();
} else {
  askForKey();
}
