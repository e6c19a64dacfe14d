/** Asks the advisor about a container, and offers to copy it to the key that is chosen. */

import { render } from '../advice/view.js';
import { fill, h } from '../ui/dom.js';
import { card } from '../ui/parts.js';
import { keepInAddress, linkTo } from './address.js';
import { orreryPath } from './api/catalog.js';
import { call } from './api/http.js';
import { readHistory, readReport, totals } from './api/reports.js';
import { button, field, numberInput, optionalNumber, textInput } from './forms.js';
import { newCopy } from './job-dialogs.js';
import { emptyState, errorSlot, loading, reportingTo } from './live.js';

/** @import { Name } from './api/types.js' */

const RECENT_SECONDS = 60;
const EXAMPLE = 'operations:\n  - {name: get order, perSecond: 900, read: [/id]}';

/** @param {import('./container-page.js').Context} context */
export function advisorView({ name, settings, signal }) {
  const rate = numberInput({
    required: false,
    step: 'any',
    value: settings.get('rate') ?? '',
    placeholder: 'Optional',
  });
  const candidates = textInput({
    required: false,
    value: settings.get('keys') ?? '',
    placeholder: '/region /tenantId,/userId',
  });
  const workload = h('textarea', {
    rows: 6,
    placeholder: EXAMPLE,
    spellcheck: 'false',
    'aria-label': 'Workload',
  });
  const submit = h('button', { class: 'primary' }, 'Advise');
  const errors = errorSlot();
  const result = h('div', { class: 'stack' }, loading());

  async function advise() {
    const described = workload.value.trim() !== '';
    const body = {
      workload: described ? workload.value : undefined,
      // Described operations have rates of their own.
      rate: /\boperations"?\s*:/i.test(workload.value) ? undefined : optionalNumber(rate),
      candidates: candidates.value
        .split(/(?<![,+])\s+(?=\/)/)
        .map((key) => key.trim())
        .filter(Boolean),
    };
    submit.disabled = true;
    fill(result, loading('Reading the items and judging keys…'));
    const advice = await call('POST', orreryPath(name, 'advice'), { body }).finally(() => {
      submit.disabled = false;
      fill(result);
    });
    fill(
      result,
      render(advice, {
        copyButton: (candidate) =>
          h(
            'div',
            {},
            button(`Copy to ${candidate.key}…`, () => newCopy([name], candidate), 'primary'),
          ),
      }),
    );
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    keepInAddress('rate', optionalNumber(rate));
    keepInAddress('keys', candidates.value || undefined);
    reportingTo(errors, advise);
  }

  reportingTo(errors, async () => {
    const report = await readReport(name);
    if (totals(report).items === 0) {
      const way = h('a', { href: linkTo(name, 'data') }, 'Import some items');
      fill(result, card(false, emptyState('There is nothing to judge keys on', way)));
    } else if (!signal.aborted) {
      rate.value ||= `${(await recentRate(name)) * report.loadScale || ''}`;
      await advise();
    }
  });

  const question = h(
    'form',
    { class: 'stack tight', onsubmit },
    h(
      'div',
      { class: 'question' },
      field('Operations a second', rate),
      field('Further keys to judge', candidates),
      submit,
    ),
    h(
      'details',
      {},
      h(
        'summary',
        { class: 'muted' },
        'The mix of operations is the recorded one. Describe a workload instead',
      ),
      workload,
    ),
  );
  return [card(false, question), errors, result];
}

/**
 * The requests in one of the busier seconds of the last minute.
 *
 * @param {Name} name
 */
async function recentRate(name) {
  const { to, partitions } = await readHistory(name, RECENT_SECONDS);
  /** @type {Map<number, number>} */
  const bySecond = new Map();
  for (const { second, requests, throttled } of partitions.flatMap(({ samples }) => samples)) {
    bySecond.set(second, (bySecond.get(second) ?? 0) + requests + throttled);
  }
  bySecond.delete(to);
  const rates = [...bySecond.values()].sort((a, b) => a - b);
  return rates[Math.floor(rates.length * 0.75)] ?? 0;
}
