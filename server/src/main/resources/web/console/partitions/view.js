/** The main view: what is hot, whose doing it is, and the cure. */

import { heatMap } from '../../charts/heatmap.js';
import { fill, h } from '../../ui/dom.js';
import { bytes, count, keyText, percent, plural, rate } from '../../ui/format.js';
import { bullets, card, stats, verdict } from '../../ui/parts.js';
import { keepInAddress } from '../address.js';
import { readRemedies, readReport, totals } from '../api/reports.js';
import { button, select } from '../forms.js';
import { errorSlot, fillIfChanged, loading, poll } from '../live.js';
import { merge, redistribute, scale, split } from './changes.js';
import { cureButtons } from './cure.js';
import { headline, isAboutHeat } from './headline.js';
import { RecentHistory } from './history.js';
import { partitionRows } from './rows.js';

/** @import { Remedy } from '../../diagnosis/types.js' */
/** @import { Report } from '../api/types.js' */

/** @type {[number, string][]} */
const WINDOWS = [
  [60, 'Last minute'],
  [300, 'Last 5 minutes'],
  [900, 'Last 15 minutes'],
];
const HEAT_MILLIS = 1000;
const REPORT_MILLIS = 2000;
const REMEDY_MILLIS = 6000;
const MAX_NOTE_CHARS = 40;

/** @param {import('../container-page.js').Context} context */
export function partitionsView({ name, settings, signal }) {
  const [chosenWindow] =
    WINDOWS.find(([span]) => `${span}` === settings.get('window')) ?? WINDOWS[0];
  let history = new RecentHistory(name, chosenWindow);
  /** @type {Report | undefined} */
  let report;
  const seconds = () => history.secondsSinceChange();
  const subject = () => ({ name, report: /** @type {Report} */ (report), onChanged: refreshAll });

  const errors = errorSlot();
  const top = banner(subject, (span) => readRemedies(name, span));
  const figures = h('div');
  const actions = h('div', { class: 'row' });
  const rows = partitionRows(name, seconds, signal);
  const map = heatMap(history.heat(new Map()), {
    height: Math.round(Math.min(380, Math.max(240, innerHeight * 0.32))),
    onPick: ({ id }) => rows.open(Number(id))?.scrollIntoView({ block: 'center' }),
  });
  const windows = select(WINDOWS, chosenWindow);
  windows.ariaLabel = 'Time shown';
  windows.addEventListener('change', () => {
    keepInAddress('window', windows.value);
    history = new RecentHistory(name, Number(windows.value));
    refreshAll();
  });

  const waiting = loading();
  const body = h(
    'div',
    { class: 'stack', hidden: true },
    top.element,
    card(
      false,
      h('div', { class: 'row spread' }, h('h2', {}, 'Hash space over time'), windows),
      map.element,
    ),
    figures,
    card(
      false,
      h(
        'div',
        { class: 'row spread' },
        h('div', { class: 'row wide' }, h('h2', {}, 'Physical partitions'), rows.order),
        actions,
      ),
      rows.element,
    ),
  );

  async function loadHeat() {
    const loaded = history;
    const before = seconds();
    await loaded.refresh();
    if (loaded === history) {
      map.update(history.heat(notesOf(report)));
    }
    if (seconds() < before) {
      refreshReport();
    }
  }

  async function loadReport() {
    const isFirst = !report;
    const fresh = await readReport(name, { seconds: seconds() }).finally(() => waiting.remove());
    report = fresh;
    body.hidden = false;
    fill(figures, summary(fresh, history.currentRate()));
    rows.update(fresh.partitions);
    fillIfChanged(actions, [fresh.partitions.length > 1, fresh.throughput.shared], () =>
      changeButtons(subject),
    );
    if (isFirst) {
      rows.open(Number(settings.get('open') ?? fresh.findings[0]?.range));
    }
    await top.update(fresh);
  }

  // A report may scan a million keys, and must not hold up the heat map.
  const refreshHeat = poll(signal, HEAT_MILLIS, loadHeat, h('div'));
  const refreshReport = poll(signal, REPORT_MILLIS, loadReport, errors);

  function refreshAll() {
    refreshHeat();
    refreshReport();
  }

  return [errors, waiting, body];
}

/**
 * The sentence on top, with the cure beneath it.
 *
 * @param {() => import('./changes.js').Subject} subject
 * @param {(seconds: number) => Promise<Remedy[]>} findRemedies
 */
function banner(subject, findRemedies) {
  const sentence = h('span', { role: 'status' });
  const worst = h('p');
  const moreLabel = h('summary', { class: 'muted' });
  const moreList = h('div');
  const more = h('details', {}, moreLabel, moreList);
  const buttons = h('div', { class: 'row slot' });
  const element = h('div');
  /** @type {Remedy | undefined} */
  let cure;
  let askedMillis = 0;

  /** @param {Report} report */
  async function update(report) {
    const { tone, sentence: text } = headline(report);
    const { findings } = report;
    fillIfChanged(element, tone, () =>
      verdict(
        tone,
        sentence,
        findings.length > 0 && h('div', { class: 'stack tight' }, worst, more, buttons),
      ),
    );
    fillIfChanged(sentence, text, () => text);
    const [first, ...others] = findings.map(({ message }) => message);
    fillIfChanged(worst, first ?? '', () => first);
    more.hidden = others.length === 0;
    fill(moreLabel, plural(others.length, 'more finding'));
    fillIfChanged(moreList, others, () => bullets(others));
    if (findings.length === 0 || !isAboutHeat(findings[0])) {
      cure = undefined;
      askedMillis = 0;
    } else if (Date.now() - askedMillis > REMEDY_MILLIS) {
      askedMillis = Date.now();
      cure = (await findRemedies(report.seconds)).find(({ outcome }) => outcome === 'CURES');
    }
    fillIfChanged(buttons, cure ?? null, () => cureButtons(subject, cure));
  }

  return { element, update };
}

/** @param {Report | undefined} report */
function notesOf(report) {
  const notes = new Map();
  for (const { kind, range, key } of report?.findings ?? []) {
    if (kind === 'HOT_KEY' && key) {
      const text = keyText(key);
      notes.set(range, text.length > MAX_NOTE_CHARS ? `${text.slice(0, MAX_NOTE_CHARS)}…` : text);
    }
  }
  return notes;
}

/**
 * @param {Report} report
 * @param {number} currentRate
 */
function summary(report, currentRate) {
  const { throughput, loadScale, storageScale } = report;
  const all = totals(report);
  const terms = [
    throughput.mode.toLowerCase(),
    throughput.shared && 'shared',
    !throughput.enforced && 'not enforced',
  ];
  return stats([
    ['Throughput', rate(throughput.ru), terms.filter(Boolean).join(', ')],
    [
      'In use now',
      rate(currentRate),
      loadScale > 1
        ? `load scaled ×${count(loadScale)}`
        : `${percent(currentRate / throughput.ru)} of the throughput`,
    ],
    [
      'Throttled',
      percent(all.throttledShare),
      `of ${plural(all.requests, 'request')} in ${report.seconds} s`,
    ],
    [
      'Storage',
      bytes(all.bytes),
      storageScale > 1 ? `scaled ×${count(storageScale)}` : 'data as stored',
    ],
    ['Logical partitions', count(report.logicalPartitions), plural(all.items, 'item')],
  ]);
}

/** @param {() => import('./changes.js').Subject} subject */
function changeButtons(subject) {
  const { partitions, throughput } = subject().report;
  const several = partitions.length > 1;
  return [
    button('Scale…', () => scale(subject()), 'small'),
    button('Split…', () => split(subject()), 'small'),
    several && button('Merge…', () => merge(subject()), 'small'),
    several &&
      !throughput.shared &&
      button('Redistribute…', () => redistribute(subject()), 'small'),
  ];
}
