/** Advice on a partition key, for the HTML report and for the console. */

import { remedyList } from '../diagnosis/remedies.js';
import { h } from '../ui/dom.js';
import { bytes, count, GIGABYTE, money, percent, plural, rate } from '../ui/format.js';
import { bullets, card, codeBlock, meter, stats, table, verdict } from '../ui/parts.js';
import { candidateCard, marks } from './candidate.js';

/** @import { Child } from '../ui/dom.js' */
/** @import { Actions, Advice, Candidate, Usage, Verification } from './types.js' */
/** @typedef {{title: string, cell: (row: Candidate) => Child, numeric?: boolean}} Column */

const RANKS_SHOWN = 10;

/**
 * @param {Advice} advice
 * @param {Actions} [actions]
 */
export function render(advice, actions = {}) {
  const { candidates, secondaryIndex, warnings } = advice;
  const pair = h('div', { class: 'columns' });
  const present = candidates.find((candidate) => candidate.present);

  /** @param {Candidate} chosen */
  const compare = (chosen) => {
    const other = [present, ...candidates].find((each) => each && each !== chosen);
    const shown = other ? [chosen, other] : [chosen];
    pair.replaceChildren(
      ...shown.map((each) => candidateCard(each, candidates.indexOf(each) + 1, actions)),
    );
  };
  compare(candidates[0]);

  /** @param {Candidate} chosen */
  const choose = (chosen) => {
    compare(chosen);
    pair.scrollIntoView({ block: 'start' });
  };

  return h(
    'div',
    { class: 'stack' },
    headline(candidates[0], present),
    warnings.map((warning) => verdict('warn', warning)),
    summary(advice),
    pair,
    secondaryIndex &&
      card(
        'Secondary index',
        h('p', {}, secondaryIndex.message),
        codeBlock(secondaryIndex.command),
      ),
    advice.remedies.length > 0 &&
      card('Cheaper remedies, which keep the key', remedyList(advice.remedies, 'orrery')),
    advice.verifications.map(verificationCard),
    ranking(advice, choose),
    advice.ruledOut.length > 0 &&
      card('Ruled out', bullets(advice.ruledOut.map((each) => each.reason))),
    card('Assumed', bullets(advice.assumptions)),
  );
}

/**
 * @param {Candidate} best
 * @param {Candidate | undefined} present
 */
function headline(best, present) {
  if (!best.sound) {
    return verdict(
      'bad',
      `No key is free of faults. The best is ${best.key}.`,
      best.findings[0].message,
    );
  }
  if (best === present) {
    return verdict('good', `Keep ${best.key}: no other key does better.`);
  }
  const fault =
    present && !present.sound && `${present.key} will not do. ${present.findings[0].message}`;
  return verdict(fault ? 'warn' : 'good', `The best key is ${best.key}.`, fault);
}

/** @param {Advice} advice */
function summary({ data, workload, perSecond, candidates, months }) {
  return stats([
    ['Items read', count(data.items), bytes(data.bytes)],
    ['In production', count(data.productionItems), bytes(data.productionBytes)],
    workload === 'NONE'
      ? ['Workload', 'None', 'storage and write spread only']
      : ['Operations a second', count(perSecond), workload.toLowerCase()],
    ['Keys judged', count(candidates.length), `${plural(months, 'month')} ahead`],
  ]);
}

/**
 * @param {Advice} advice
 * @param {(candidate: Candidate) => void} choose
 */
function ranking({ candidates, workload }, choose) {
  /** @param {Candidate} row */
  const keyCell = (row) =>
    h(
      'span',
      { class: 'row' },
      h('button', { type: 'button', class: 'small', onclick: () => choose(row) }, row.key),
      marks(row),
    );

  /** @type {Column[]} */
  const columns = [
    { title: '#', cell: (row) => String(candidates.indexOf(row) + 1), numeric: true },
    { title: 'Key', cell: keyCell },
    { title: 'Values', cell: (row) => count(row.storage.distinct), numeric: true },
    { title: 'Largest, of 20 GB', cell: largestCell },
    { title: 'Full', cell: fillCell },
    ...(workload === 'NONE' ? writeColumns() : trafficColumns()),
  ];
  const leading = candidates.filter((each, index) => index < RANKS_SHOWN || each.present);
  const rest = candidates.filter((each) => !leading.includes(each));
  return card(
    'Ranking',
    table(columns, leading),
    rest.length > 0 &&
      h('details', {}, h('summary', {}, `${rest.length} more`), table(columns, rest)),
  );
}

/** @param {Candidate} candidate */
function largestCell({ storage: { largest } }) {
  return meter(largest[0].bytes / (20 * GIGABYTE), bytes(largest[0].bytes));
}

/** @param {Candidate} candidate */
function fillCell({ storage: { fills } }) {
  if (!fills) {
    return '–';
  }
  const months = new Set([fills.earliest, fills.latest].map((date) => date.slice(0, 7)));
  return fills.months === 0 ? 'now' : [...months].join(' to ');
}

/** @returns {Column[]} */
function writeColumns() {
  return [
    {
      title: 'Writes on one value',
      cell: (row) => percent(row.storage.busiestWriteShare),
      numeric: true,
    },
  ];
}

/** @returns {Column[]} */
function trafficColumns() {
  /** @type {[string, (usage: Usage) => string][]} */
  const figures = [
    ['Fan-out', (usage) => percent(usage.fanOutShare)],
    ['Throttled', (usage) => percent(usage.throttledShare)],
    ['Least throughput', (usage) => (usage.leastThroughput ? rate(usage.leastThroughput) : 'none')],
    ['A month', (usage) => (usage.monthlyCost === undefined ? '–' : money(usage.monthlyCost))],
  ];
  return figures.map(([title, text]) => ({
    title,
    cell: (row) => row.traffic && text(row.traffic),
    numeric: true,
  }));
}

/** @param {Verification} verification */
function verificationCard({ key, items, operations, total, failures }) {
  return card(
    `Verified: ${key}, on ${plural(items, 'item')}`,
    table(
      [
        { title: 'Operation', cell: (row) => row.name },
        { title: 'Requests', cell: (row) => count(row.requests), numeric: true },
        { title: 'RU predicted', cell: (row) => row.predicted.ru.toFixed(2), numeric: true },
        {
          title: 'RU measured',
          cell: (row) => (row.measured.ru ? row.measured.ru.toFixed(2) : '–'),
          numeric: true,
        },
        {
          title: 'Throttled, predicted',
          cell: (row) => percent(row.predicted.throttledShare),
          numeric: true,
        },
        {
          title: 'Throttled, measured',
          cell: (row) => (row.requests ? percent(row.measured.throttledShare) : '–'),
          numeric: true,
        },
      ],
      [...operations, total],
    ),
    bullets(failures),
  );
}
