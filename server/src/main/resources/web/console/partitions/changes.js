/** The dialogs that scale, split, merge and redistribute. */

import { fill, h } from '../../ui/dom.js';
import { bytes, count, plural, rate } from '../../ui/format.js';
import { orreryPath, setThroughput } from '../api/catalog.js';
import { call } from '../api/http.js';
import { ask, button, field, numberInput, select } from '../forms.js';

/** @import { Name, Report } from '../api/types.js' */
/** @typedef {{name: Name, report: Report, onChanged: () => void}} Subject */

const PARTITION_RU = 10_000;

/** @param {Subject} subject */
export function scale({ name, report, onChanged }) {
  const { mode, ru, minimum, shared } = report.throughput;
  const modes = select(
    [
      ['MANUAL', 'Manual'],
      ['AUTOSCALE', 'Autoscale'],
    ],
    mode,
  );
  const figure = numberInput({
    value: ru,
    min: 400,
    max: 1_000_000,
    step: 100,
    autofocus: true,
  });
  const matchStep = () => {
    figure.min = modes.value === 'AUTOSCALE' ? '1000' : '400';
    figure.step = modes.value === 'AUTOSCALE' ? '1000' : '100';
  };
  modes.addEventListener('change', matchStep);
  matchStep();

  const action = () =>
    setThroughput(name, shared, modes.value === 'AUTOSCALE', figure.valueAsNumber).finally(
      onChanged,
    );
  const splitsAbove = count(report.partitions.length * PARTITION_RU);
  ask(
    {
      title: shared ? "Scale the database's throughput" : 'Scale the throughput',
      verb: 'Scale',
      action,
    },
    field('Mode', modes),
    field(
      'RU/s',
      figure,
      `At least ${count(minimum)}. Above ${splitsAbove} partitions split, and lowering it does not join them.`,
    ),
  );
}

/** @param {Subject} subject */
export function split({ name, report, onChanged }) {
  const busiest = report.partitions.reduce((most, each) =>
    each.use.ru > most.use.ru ? each : most,
  );
  const ranges = select(
    report.partitions.map(({ range: { id, bytes: size } }) => [id, `${id} (${bytes(size)})`]),
    busiest.range.id,
  );
  const action = () =>
    call('POST', orreryPath(name, 'split'), { body: { range: Number(ranges.value) } }).then(
      onChanged,
    );
  ask(
    { title: 'Split a physical partition', verb: 'Split', action },
    field(
      'Physical partition',
      ranges,
      'Each half gets half of its data. The throughput stays the same, and one key is never divided.',
    ),
  );
}

/** @param {Subject} subject */
export function merge({ name, report, onChanged }) {
  const most = report.partitions.length - 1;
  const to = numberInput({
    max: most,
    value: Math.min(most, Math.ceil(report.throughput.ru / PARTITION_RU)),
  });
  const preview = h('p', { class: 'muted', role: 'status' });
  const request = (/** @type {boolean} */ dryRun) =>
    call('POST', orreryPath(name, 'merge'), { body: { to: to.valueAsNumber, dryRun } });

  async function predict() {
    try {
      const { after } = await request(true);
      const lowered =
        after.throughput < report.throughput.ru &&
        ` The throughput falls to ${rate(after.throughput)}.`;
      fill(
        preview,
        `That leaves ${plural(after.ranges.length, 'partition')} of ${rate(after.ranges[0].budget)}.`,
        lowered,
      );
    } catch (error) {
      fill(preview, /** @type {Error} */ (error).message);
    }
  }

  to.addEventListener('input', () => to.checkValidity() && predict());
  predict();
  ask(
    {
      title: 'Merge physical partitions',
      verb: 'Merge',
      action: () => request(false).then(onChanged),
    },
    field('Partitions to leave', to),
    preview,
  );
}

/** @param {Subject} subject */
export function redistribute({ name, report, onChanged }) {
  const { ru, mode, shared } = report.throughput;
  const ranges = report.partitions.map(({ range }) => range);
  const budgets = wholeShares(
    ranges.map(({ budget }) => budget),
    ru,
  );
  const inputs = budgets.map((value) => numberInput({ value, max: PARTITION_RU }));
  const sum = h('p', { role: 'status' });
  const total = () => inputs.reduce((figure, input) => figure + (input.valueAsNumber || 0), 0);
  const showSum = () =>
    fill(
      sum,
      total() === ru
        ? `That is all of the ${rate(ru)}.`
        : `The throughput changes from ${count(ru)} to ${rate(total())}.`,
    );

  function equalize() {
    wholeShares(
      inputs.map(() => ru / inputs.length),
      ru,
    ).forEach((value, index) => {
      inputs[index].valueAsNumber = value;
    });
    showSum();
  }

  async function action() {
    if (total() !== ru) {
      await setThroughput(name, shared, mode === 'AUTOSCALE', total());
    }
    const figures = inputs.map((input) => input.valueAsNumber);
    const equal = Math.max(...figures) - Math.min(...figures) <= 1;
    const targets = Object.fromEntries(ranges.map(({ id }, index) => [id, figures[index]]));
    await call('POST', orreryPath(name, 'redistribute'), {
      body: equal ? { equal } : { targets },
    }).finally(onChanged);
  }

  showSum();
  ask(
    { title: 'Redistribute the throughput', verb: 'Redistribute', action },
    h(
      'div',
      { class: 'figures', oninput: showSum },
      inputs.map((input, index) => field(`Partition ${ranges[index].id}`, input)),
    ),
    h('div', { class: 'row spread' }, sum, button('Make equal', equalize, 'small')),
  );
}

/**
 * Rounds figures down, and gives what that loses of their total to the first few.
 *
 * @param {number[]} figures
 * @param {number} total
 */
function wholeShares(figures, total) {
  const whole = figures.map(Math.floor);
  let lost = total - whole.reduce((sum, figure) => sum + figure, 0);
  return whole.map((figure) => (figure < PARTITION_RU && lost-- > 0 ? figure + 1 : figure));
}
