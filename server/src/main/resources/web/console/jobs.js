/** Copies and secondary indexes, with their progress and controls. */

import { fill, h } from '../ui/dom.js';
import { count, plural } from '../ui/format.js';
import { badge, card, meter, verdict } from '../ui/parts.js';
import { linkTo } from './address.js';
import { containersIn, listDatabases, parseName } from './api/catalog.js';
import { call } from './api/http.js';
import { ask, button } from './forms.js';
import { demo } from './home/demo.js';
import { newCopy, newIndex } from './job-dialogs.js';
import { emptyState, errorSlot, fillIfChanged, loading, poll, reportingTo } from './live.js';

/** @import { Tone } from '../ui/parts.js' */
/** @import { Job, Name } from './api/types.js' */

const JOBS = ['_orrery', 'jobs'];
const REFRESH_MILLIS = 1000;
const KINDS = {
  OFFLINE_COPY: 'Offline copy',
  ONLINE_COPY: 'Online copy',
  INDEX: 'Secondary index',
};

/** @type {Record<Job['state'], [label: string, tone: Tone]>} */
const STATES = {
  COPYING: ['Copying', 'info'],
  FOLLOWING: ['Following', 'good'],
  COMPLETING: ['Completing', 'info'],
  PAUSED: ['Paused', 'warn'],
  FAULTED: ['Faulted', 'bad'],
  COMPLETED: ['Completed', 'good'],
  CANCELLED: ['Cancelled', 'warn'],
};

/** @param {AbortSignal} signal */
export function jobsView(signal) {
  /** @type {Map<string, ReturnType<typeof jobCard>>} */
  const cards = new Map();
  const errors = errorSlot();
  const refusals = errorSlot();
  const list = h('div', { class: 'stack' }, loading());

  async function load() {
    /** @type {Job[]} */
    const jobs = (await call('GET', JOBS)).jobs.toReversed();
    const shown = jobs.map((job) => {
      const entry = cards.get(job.name) ?? jobCard(() => refresh());
      cards.set(job.name, entry);
      entry.update(job);
      return entry.element;
    });
    const explanation = h(
      'p',
      {},
      'A copy moves a container to a new partition key. A secondary index keeps it under a second one.',
    );
    fillIfChanged(
      list,
      jobs.map(({ name }) => name),
      () => (jobs.length > 0 ? shown : card(false, emptyState('No jobs yet', explanation))),
    );
  }

  /** @param {(sources: Name[]) => void} dialog */
  const start = (dialog) => () =>
    reportingTo(refusals, async () => {
      const sources = containersIn(await listDatabases());
      if (sources.length === 0) {
        throw new Error('There is no container to start from.');
      }
      dialog(sources);
    });

  const refresh = poll(signal, REFRESH_MILLIS, load, errors);
  const buttons = h(
    'div',
    { class: 'row' },
    button('New secondary index…', start(newIndex)),
    button('New copy…', start(newCopy), 'primary'),
  );
  return [
    h('header', { class: 'row spread' }, h('h1', {}, 'Jobs'), buttons),
    errors,
    refusals,
    list,
  ];
}

/** @param {() => void} onChanged */
function jobCard(onChanged) {
  const heading = h('div', { class: 'row' });
  const controls = h('div', { class: 'row' });
  const progress = h('div', { class: 'stack tight job' });
  const errors = errorSlot();

  /** @param {Job} job */
  function update(job) {
    const { name, kind, state, source, destination } = job;
    const link = (/** @type {string} */ text) => h('a', { href: linkTo(parseName(text)) }, text);
    fillIfChanged(heading, [state, source, destination], () => [
      h('h2', {}, link(source), ' → ', link(destination)),
      badge(...STATES[state]),
      h('span', { class: 'muted' }, `${KINDS[kind]} · ${name}`),
    ]);
    fillIfChanged(controls, [state, demo.canMoveWith(job)], () =>
      controlsOf(job, errors, onChanged),
    );
    fill(progress, progressOf(job));
  }

  return {
    update,
    element: card(false, heading, progress, controls, errors),
  };
}

/**
 * @param {Job} job
 * @param {Element} errors
 * @param {() => void} onChanged
 */
function controlsOf(job, errors, onChanged) {
  const { name, kind, state } = job;
  const act = (/** @type {string} */ action) =>
    call('POST', [...JOBS, name, action]).then(onChanged);
  const direct = (/** @type {string} */ label, /** @type {() => Promise<unknown>} */ action) =>
    button(label, () => reportingTo(errors, action), 'small');
  if (state === 'COMPLETED' || state === 'CANCELLED') {
    return direct('Dismiss', () => call('DELETE', [...JOBS, name]).then(onChanged));
  }

  const complete = () =>
    ask(
      { title: 'Complete the copy?', verb: 'Complete', action: () => act('complete') },
      h(
        'p',
        {},
        `Stop writing to ${job.source} first. Later writes will not reach ${job.destination}.`,
      ),
    );
  const cancel = () =>
    ask(
      {
        title: 'Cancel the copy?',
        verb: 'Cancel the copy',
        danger: true,
        action: () => act('cancel'),
      },
      h('p', {}, `It cannot be resumed. What it has copied stays in ${job.destination}.`),
    );
  const moveDemo = () =>
    reportingTo(errors, () => demo.moveTo(parseName(job.destination), () => act('complete')));
  const halted = state === 'PAUSED' || state === 'FAULTED';
  return [
    demo.canMoveWith(job) &&
      button('Complete, and move the demo’s traffic', moveDemo, 'small primary'),
    kind === 'ONLINE_COPY' && state === 'FOLLOWING' && button('Complete…', complete, 'small'),
    halted ? direct('Resume', () => act('resume')) : direct('Pause', () => act('pause')),
    kind !== 'INDEX' && button('Cancel…', cancel, 'small danger'),
  ];
}

/** @param {Job} job */
function progressOf({ state, progress, caughtUp, lagSeconds, charges, check, error }) {
  const { copied, total, lackingKey } = progress;
  const whole = state === 'FOLLOWING' || state === 'COMPLETED';
  const ended = state === 'COMPLETED' || state === 'CANCELLED';
  const facts = [
    !ended && (caughtUp ? 'Caught up' : `${count(lagSeconds)} s behind`),
    check &&
      `Counted ${count(check.sourceItems)} in the source and ${count(check.destinationItems)} in the destination`,
    check?.sourceChangedSince && 'The source has changed since',
    `${count(charges.source)} RU read, ${count(charges.destination)} RU written`,
    ...Object.entries(lackingKey).map(
      ([path, items]) => `${plural(items, 'item')} without ${path}`,
    ),
  ];
  return [
    meter(
      whole ? 1 : copied / Math.max(1, total),
      `${count(copied)} of ${plural(total, 'item')}`,
      STATES[state][1],
    ),
    h('p', { class: 'muted' }, facts.filter(Boolean).join(' · ')),
    error && verdict('bad', error),
  ];
}
