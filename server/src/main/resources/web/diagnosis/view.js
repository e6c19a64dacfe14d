/** The page that `orrery diagnose --html` writes. */

import { heatMap } from '../charts/heatmap.js';
import { h } from '../ui/dom.js';
import { bytes, count, keyText, money, percent, plural, rate } from '../ui/format.js';
import { badge, bullets, card, meter, stats, table, verdict } from '../ui/parts.js';
import { remedyList } from './remedies.js';

/** @import { Heat } from '../charts/heatmap.js' */
/** @import { Diagnosis, PartitionFigures } from './types.js' */

const MAX_PARTITIONS = 12;
const MAX_EXPLAINED = 4;

/** @param {{containers: Diagnosis[], heats: Heat[], notes: string[]}} page */
export function render({ containers, heats, notes }) {
  const sections = containers.map((diagnosis, index) => [
    containers.length > 1 && h('h1', {}, diagnosis.container),
    ...describe(diagnosis, heats[index]),
  ]);
  const onFiles = notes.length > 0 && card('About the files', bullets(notes));
  return h('div', { class: 'stack' }, onFiles, sections);
}

/**
 * @param {Diagnosis} diagnosis
 * @param {Heat} heat
 */
function describe(diagnosis, heat) {
  const { findings, partitions, remedies, largestKeys } = diagnosis;
  const worstFirst = partitions.toSorted(
    (a, b) => b.throttledShare - a.throttledShare || b.peakRu - a.peakRu,
  );
  const hot = worstFirst.filter((partition) => partition.hot).slice(0, MAX_EXPLAINED);
  const others = bullets(findings.slice(1).map(({ message }) => message));
  const traffic = partitions.length > 0;
  return [
    verdict(findings.length > 0 ? 'bad' : 'good', diagnosis.verdict, others),
    traffic && figures(diagnosis),
    traffic && heatCard(diagnosis, heat),
    traffic &&
      h('div', { class: 'columns' }, partitionsCard(worstFirst), hot.slice(0, 1).map(keysCard)),
    hot.length > 1 && h('div', { class: 'columns' }, hot.slice(1).map(keysCard)),
    largestKeys.length > 0 && sizesCard(diagnosis),
    remedies.length > 0 && card('Remedies, best first', remedyList(remedies, 'azure')),
    card('Notes', bullets(diagnosis.notes)),
  ];
}

/** @param {Diagnosis} diagnosis */
function figures(diagnosis) {
  return stats([
    [
      'Requests throttled',
      percent(diagnosis.throttledShare),
      diagnosis.throttlingCounted ? 'counted from the log' : 'an estimate',
    ],
    ['Throughput', rate(diagnosis.throughput), diagnosis.mode.toLowerCase()],
    [
      'Physical partitions',
      count(diagnosis.physicalPartitions),
      `${diagnosis.partitions.filter(({ hot }) => hot).length} hot`,
    ],
    ['Cost', money(diagnosis.monthlyCost), 'a month, for throughput'],
  ]);
}

/**
 * @param {Diagnosis} diagnosis
 * @param {Heat} heat
 */
function heatCard({ findings, from, to }, heat) {
  const bands = heat.bands.map((band) => {
    const key = findings.find(({ range }) => `${range}` === band.id)?.key;
    return { ...band, note: key && keyText(key) };
  });
  return card(
    'Physical partitions over time',
    h('p', { class: 'muted' }, `${from} to ${to} UTC. Each cell shows its busiest second.`),
    heatMap({ ...heat, bands }).element,
  );
}

/** @param {PartitionFigures[]} worstFirst */
function partitionsCard(worstFirst) {
  const rest = worstFirst.length - MAX_PARTITIONS;
  return card(
    'Busiest partitions',
    table(
      [
        { title: 'Id', cell: ({ id, hot }) => [`${id} `, hot && badge('Hot', 'bad')] },
        { title: 'Peak RU/s', cell: ({ peakRu, budget }) => meter(peakRu / budget, count(peakRu)) },
        { title: 'Budget', numeric: true, cell: ({ budget }) => count(budget) },
        { title: 'Throttled', numeric: true, cell: (each) => percent(each.throttledShare) },
      ],
      worstFirst.slice(0, MAX_PARTITIONS),
    ),
    rest > 0 && h('p', { class: 'muted' }, `And ${plural(rest, 'quieter one')}.`),
  );
}

/** @param {PartitionFigures} partition */
function keysCard({ id, hotSeconds, spells, keys }) {
  const when = spells.map(({ from, to }) => `${from} to ${to}`).join(', ');
  return card(
    `Who heats partition ${id}`,
    h('p', { class: 'muted' }, `Hot for ${plural(hotSeconds, 'second')}: ${when}.`),
    keys.length === 0
      ? h('p', {}, 'No key stands out.')
      : table(
          [
            { title: 'Key', cell: ({ key }) => h('code', {}, keyText(key)) },
            {
              title: 'Share',
              cell: ({ share }) => meter(share, percent(share), share > 0.5 ? 'bad' : 'info'),
            },
            {
              title: 'RU/s wanted (estimate)',
              numeric: true,
              cell: ({ demandRu }) => count(demandRu),
            },
          ],
          keys,
        ),
  );
}

/** @param {Diagnosis} diagnosis */
function sizesCard({ largestKeys }) {
  const growth = (/** @type {number | undefined} */ perDay) => {
    if (perDay === undefined) {
      return 'measured once';
    }
    return perDay > 0 ? `${bytes(perDay)} a day` : 'none';
  };
  return card(
    'Largest keys',
    table(
      [
        { title: 'Key', cell: ({ key }) => h('code', {}, keyText(key)) },
        { title: 'Size, of 20 GB', cell: (key) => meter(key.share, bytes(key.bytes)) },
        { title: 'Growth', numeric: true, cell: ({ bytesPerDay }) => growth(bytesPerDay) },
        { title: 'Full on', numeric: true, cell: ({ fullOn }) => fullOn ?? '–' },
      ],
      largestKeys,
    ),
  );
}
