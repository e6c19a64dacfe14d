/** A container's heading and tabs, around one of its views. */

import { fill, h } from '../ui/dom.js';
import { badge } from '../ui/parts.js';
import { linkTo } from './address.js';
import { advisorView } from './advisor.js';
import { pathOf } from './api/catalog.js';
import { call } from './api/http.js';
import { deleteContainer } from './catalog-dialogs.js';
import { dataView } from './data/view.js';
import { button } from './forms.js';
import { errorSlot, loading, reportingTo } from './live.js';
import { partitionsView } from './partitions/view.js';

/** @import { Child } from '../ui/dom.js' */
/** @import { Name } from './api/types.js' */

/**
 * @typedef {object} Context what a container's view is given
 * @property {Name} name
 * @property {string[]} paths of its partition key
 * @property {boolean} readOnly whether it is a secondary index
 * @property {URLSearchParams} settings from the address
 * @property {AbortSignal} signal aborted when the view is left
 */

/** @type {{id: string, label: string, view: (context: Context) => Child}[]} */
const TABS = [
  { id: 'partitions', label: 'Partitions', view: partitionsView },
  { id: 'data', label: 'Data', view: dataView },
  { id: 'advisor', label: 'Advisor', view: advisorView },
];

/**
 * @param {Name} name
 * @param {string} tabId
 * @param {URLSearchParams} settings
 * @param {AbortSignal} signal
 */
export function containerPage(name, tabId, settings, signal) {
  const tab = TABS.find(({ id }) => id === tabId) ?? TABS[0];
  const marks = h('span', { class: 'row' });
  const errors = errorSlot();
  const body = h('div', { class: 'stack' }, loading());

  reportingTo(errors, async () => {
    const definition = await call('GET', pathOf(name)).finally(() => fill(body));
    const { paths } = definition.partitionKey;
    const readOnly = 'materializedViewDefinition' in definition;
    fill(
      marks,
      h('code', { class: 'chip', title: 'Partition key' }, paths.join(', ')),
      readOnly && badge('Secondary index'),
    );
    if (!signal.aborted) {
      fill(body, tab.view({ name, paths, readOnly, settings, signal }));
    }
  });

  const links = TABS.map(({ id, label }) =>
    h('a', { href: linkTo(name, id), 'aria-current': id === tab.id && 'page' }, label),
  );
  return [
    h(
      'header',
      { class: 'row spread' },
      h(
        'div',
        { class: 'row' },
        h('h1', {}, h('span', { class: 'muted' }, `${name.database} / `), name.container),
        marks,
      ),
      button('Delete container', () => deleteContainer(name), 'small danger'),
    ),
    h('nav', { class: 'tabs', 'aria-label': 'Container' }, links),
    errors,
    body,
  ];
}
