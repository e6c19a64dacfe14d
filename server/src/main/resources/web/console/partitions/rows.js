/** Each physical partition as bars against its limits. A row opens into its keys. */

import { fill, h } from '../../ui/dom.js';
import { bytes, count, GIGABYTE, percent } from '../../ui/format.js';
import { badge, meter } from '../../ui/parts.js';
import { keepInAddress } from '../address.js';
import { select } from '../forms.js';
import { fillIfChanged } from '../live.js';
import { keyPanel } from './keys.js';

/** @import { Name, Physical } from '../api/types.js' */

const PARTITION_LIMIT = 50 * GIGABYTE;
const FEW = 16;

/** @type {Record<string, (partition: Physical) => number>} */
const ORDERS = {
  hash: ({ range }) => range.from,
  busiest: ({ use }) => -use.peakShare - use.throttled,
  largest: ({ range }) => -range.bytes,
};

/**
 * @param {Name} name
 * @param {() => number} seconds how far back the figures reach
 * @param {AbortSignal} signal
 */
export function partitionRows(name, seconds, signal) {
  /** @type {Map<number, ReturnType<typeof newRow>>} */
  const rows = new Map();
  /** @type {Physical[]} */
  let latest = [];
  const list = h('div');
  const order = select([
    ['hash', 'Hash order'],
    ['busiest', 'Busiest first'],
    ['largest', 'Largest first'],
  ]);
  order.ariaLabel = 'Order of partitions';
  order.addEventListener('change', arrange);

  /** Rows move only when asked to, and not under the user's pointer. */
  function arrange() {
    const rank = ORDERS[order.value];
    fill(
      list,
      latest.toSorted((a, b) => rank(a) - rank(b)).map(({ range }) => rows.get(range.id)?.element),
    );
  }

  /** @param {number} id */
  function newRow(id) {
    const summary = h('summary');
    const element = h(
      'details',
      { class: 'partition', name: 'partition', 'data-range': id },
      summary,
    );
    let opened = new AbortController();
    element.addEventListener('toggle', () => {
      opened.abort();
      summary.nextSibling?.remove();
      if (element.open) {
        opened = new AbortController();
        element.append(keyPanel(name, id, seconds, AbortSignal.any([signal, opened.signal])));
      }
      if (!signal.aborted) {
        keepInAddress('open', [...rows].find(([, row]) => row.element.open)?.[0]);
      }
    });
    return { element, summary };
  }

  const headings = ['Id', 'Peak RU/s, of its budget', 'Throttled', 'Storage, of 50 GB', 'Items'];
  return {
    order,
    element: h(
      'div',
      { class: 'partitions' },
      h(
        'div',
        { class: 'headings' },
        headings.map((text) => h('span', {}, text)),
      ),
      list,
    ),

    /** @param {Physical[]} partitions */
    update(partitions) {
      const live = new Set(partitions.map(({ range }) => range.id));
      const changed = live.size !== rows.size || [...live].some((id) => !rows.has(id));
      if (latest.length === 0 && partitions.length > FEW) {
        order.value = 'busiest';
      }
      latest = partitions;
      for (const [id, row] of rows) {
        if (!live.has(id)) {
          row.element.open = false;
          rows.delete(id);
        }
      }
      for (const partition of partitions) {
        const row = rows.get(partition.range.id) ?? newRow(partition.range.id);
        rows.set(partition.range.id, row);
        fillIfChanged(row.summary, partition, () => cells(partition));
      }
      if (changed) {
        arrange();
      }
    },

    /** @param {number} id */
    open(id) {
      const element = rows.get(id)?.element;
      element?.toggleAttribute('open', true);
      return element;
    },
  };
}

/** @param {Physical} partition */
function cells({ range, use }) {
  const throttled = use.throttled && use.throttled / (use.requests + use.throttled);
  return [
    h('strong', {}, range.id),
    meter(use.peakRu / range.budget, [
      count(use.peakRu),
      h('span', { class: 'muted' }, ` / ${count(range.budget)}`),
    ]),
    h('span', { class: 'muted' }, throttled ? badge(percent(throttled), 'bad') : '–'),
    meter(range.bytes / PARTITION_LIMIT, bytes(range.bytes)),
    h('span', {}, count(range.items)),
  ];
}
