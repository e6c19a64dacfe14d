/** One candidate key: what is said of it, and what it does to each partition and operation. */

import { bars } from '../charts/bars.js';
import { h } from '../ui/dom.js';
import { bytes, count, GIGABYTE, keyText, percent, rate } from '../ui/format.js';
import { badge, bullets, card, codeBlock, table } from '../ui/parts.js';

/** @import { Actions, Candidate, OperationUsage } from './types.js' */

const LOGICAL_LIMIT = 20 * GIGABYTE;
const ROUTES = {
  POINT: 'point',
  KEY: 'key',
  PREFIX: 'prefix',
  BUCKETS: 'buckets',
  FAN_OUT: 'fan-out',
};

/** @param {Candidate} candidate */
export function marks(candidate) {
  return [
    candidate.present && badge('present'),
    candidate.synthetic && badge('synthetic'),
    !candidate.sound && badge('rejected', 'bad'),
  ];
}

/**
 * @param {Candidate} candidate
 * @param {number} rank
 * @param {Actions} actions
 */
export function candidateCard(candidate, rank, actions) {
  const sentences = candidate.findings.map(({ severity, message }) =>
    severity === 'FAULT' ? h('strong', {}, message) : message,
  );
  const copy =
    candidate.command && (actions.copyButton?.(candidate) ?? codeBlock(candidate.command));
  return card(
    h('span', { class: 'row' }, `${rank}. ${candidate.key}`, marks(candidate)),
    bullets(sentences),
    copy,
    partitionChart(candidate),
    largestChart(candidate),
    candidate.traffic && operationTable(candidate.traffic.operations),
  );
}

/** @param {Candidate} candidate */
function partitionChart({ partitions, traffic }) {
  const categories = partitions.map((_, index) => String(index));
  if (!traffic) {
    const series = [{ name: 'Size', values: partitions.map((each) => each.bytes) }];
    return (
      partitions.length > 1 &&
      titled({ label: 'Size of each physical partition', categories, series, format: bytes })
    );
  }
  const budget = partitions[0].budget;
  const equal = partitions.every((each) => each.budget === budget);
  const asked = { name: 'Asked', values: partitions.map((each) => each.ru) };
  const given = { name: 'Budget', values: partitions.map((each) => each.budget) };
  return titled({
    label: 'RU/s asked of each physical partition',
    categories,
    series: equal ? [asked] : [asked, given],
    format: rate,
    limit: equal ? { value: budget, label: 'Budget' } : undefined,
  });
}

/** @param {Candidate} candidate */
function largestChart({ storage: { largest } }) {
  const nearLimit = largest[0].bytes > LOGICAL_LIMIT / 10;
  return (
    (nearLimit || largest[0].share >= 0.005) &&
    titled({
      label: 'The largest values',
      categories: largest.map((each) => keyText(each.value)),
      series: [{ name: 'Size', values: largest.map((each) => each.bytes) }],
      format: bytes,
      limit: nearLimit ? { value: LOGICAL_LIMIT, label: '20 GB' } : undefined,
      horizontal: true,
    })
  );
}

/** @param {Parameters<typeof bars>[0]} model */
function titled(model) {
  return h('div', {}, h('h3', {}, model.label), bars(model));
}

/** @param {OperationUsage[]} operations */
function operationTable(operations) {
  return table(
    [
      { title: 'Operation', cell: (row) => row.name },
      {
        title: 'Route',
        cell: (row) =>
          row.route === 'FAN_OUT' ? badge(ROUTES[row.route], 'warn') : ROUTES[row.route],
      },
      { title: 'Partitions', cell: (row) => count(row.partitions), numeric: true },
      { title: 'RU', cell: (row) => count(row.ru), numeric: true },
      { title: 'Throttled', cell: (row) => percent(row.throttledShare), numeric: true },
    ],
    operations,
  );
}
