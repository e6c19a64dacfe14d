/** The first page: every container's state or, on an empty server, the ways to begin. */

import { h } from '../../ui/dom.js';
import { bytes, count, percent, rate } from '../../ui/format.js';
import { badge, card, meter, table } from '../../ui/parts.js';
import { linkTo } from '../address.js';
import { catalogEvents, containersIn, listDatabases, nameText } from '../api/catalog.js';
import { readReport, totals } from '../api/reports.js';
import { newContainer } from '../catalog-dialogs.js';
import { button } from '../forms.js';
import { errorSlot, fillIfChanged, loading, poll, reportingTo } from '../live.js';
import { headline, isAboutHeat } from '../partitions/headline.js';
import { connectCard } from './connect.js';
import { demo } from './demo.js';

/** @import { Name, Report } from '../api/types.js' */

const REFRESH_MILLIS = 3000;
const SECONDS = 300;
const MAX_CONTAINERS = 50;

/** @param {AbortSignal} signal */
export function overview(signal) {
  const errors = errorSlot();
  const demoErrors = errorSlot();
  const waiting = loading();
  const content = h('div', { class: 'stack' }, waiting);

  /** @param {string} [style] */
  function demoButton(style) {
    const play = button(
      'Play a demo',
      async () => {
        play.disabled = true;
        await reportingTo(demoErrors, () => demo.start());
        play.disabled = false;
      },
      style,
    );
    return play;
  }

  async function load() {
    const names = containersIn(await listDatabases().finally(() => waiting.remove()));
    const reports = await Promise.allSettled(
      names
        .slice(0, MAX_CONTAINERS)
        .map(async (name) => ({ name, report: await readReport(name, { seconds: SECONDS }) })),
    );
    const rows = reports.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
    const create = button('New container…', () => newContainer());
    // Redrawing would take the focus from someone who is tabbing through the links.
    if (!content.querySelector('a:focus')) {
      fillIfChanged(content, rows, () =>
        names.length === 0
          ? welcome([demoButton('primary'), create])
          : [
              h(
                'header',
                { class: 'row spread' },
                h('h1', {}, 'Overview'),
                h('div', { class: 'row' }, demoButton(), create),
              ),
              containerCard(rows, names.length),
            ],
      );
    }
  }

  catalogEvents.addEventListener('change', poll(signal, REFRESH_MILLIS, load, errors), { signal });
  return [errors, demoErrors, content, connectCard()];
}

/** @param {HTMLElement[]} buttons */
function welcome(buttons) {
  return h(
    'section',
    { class: 'card welcome' },
    h('h1', {}, 'See what your partition key will do in production'),
    h(
      'p',
      { class: 'muted' },
      'This server is empty. Point an application at it, or play a demo in which one tenant overloads its partition. Then find that tenant, copy the data to a better key, and watch the heat even out.',
    ),
    h('div', { class: 'row' }, buttons),
  );
}

/**
 * @param {{name: Name, report: Report}[]} rows
 * @param {number} all how many containers there are
 */
function containerCard(rows, all) {
  const link = (/** @type {Name} */ name, /** @type {Report} */ report) =>
    h(
      'a',
      { href: linkTo(name) + (report.findings.some(isAboutHeat) ? `?window=${SECONDS}` : '') },
      nameText(name),
    );
  const state = (/** @type {Report} */ report) => {
    const { label, tone, sentence } = headline(report);
    return h('span', { title: sentence }, badge(label, tone));
  };
  return card(
    'Containers, over the last 5 minutes',
    table(
      [
        { title: 'Container', cell: ({ name, report }) => link(name, report) },
        {
          title: 'Partition key',
          cell: ({ report }) => h('code', {}, report.partitionKey.join(', ')),
        },
        { title: 'State', cell: ({ report }) => state(report) },
        {
          title: 'Busiest partition',
          cell: ({ report }) => meter(totals(report).peakShare, percent(totals(report).peakShare)),
        },
        { title: 'Throughput', numeric: true, cell: ({ report }) => rate(report.throughput.ru) },
        {
          title: 'Partitions',
          numeric: true,
          cell: ({ report }) => count(report.partitions.length),
        },
        { title: 'Storage', numeric: true, cell: ({ report }) => bytes(totals(report).bytes) },
      ],
      rows,
    ),
    all > MAX_CONTAINERS &&
      h(
        'p',
        { class: 'muted' },
        `The first ${MAX_CONTAINERS} of ${count(all)}. The rest are in the list on the left.`,
      ),
  );
}
