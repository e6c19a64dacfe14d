/** A physical partition's busiest and largest keys, level by level. */

import { fill, h } from '../../ui/dom.js';
import { bytes, count, GIGABYTE, keyText, percent } from '../../ui/format.js';
import { meter, table } from '../../ui/parts.js';
import { readReport } from '../api/reports.js';
import { button } from '../forms.js';
import { errorSlot, loading, poll } from '../live.js';

/** @import { Name, Report } from '../api/types.js' */

const KEYS_SHOWN = 6;
const REFRESH_MILLIS = 3000;
const KEY_LIMIT = 20 * GIGABYTE;

/**
 * @param {Name} name
 * @param {number} range
 * @param {() => number} seconds how far back to look
 * @param {AbortSignal} signal
 */
export function keyPanel(name, range, seconds, signal) {
  /** @type {unknown[]} */
  let prefix = [];
  let moved = false;
  const errors = errorSlot();
  const content = h('div', { class: 'stack', tabindex: -1 }, loading());

  /** @param {unknown[]} next */
  function open(next) {
    prefix = next;
    moved = true;
    content.focus({ preventScroll: true });
    refresh();
  }

  async function load() {
    const asked = prefix;
    const report = await readReport(name, { seconds: seconds(), top: KEYS_SHOWN, range, prefix });
    // Redrawing would take the focus from someone who is tabbing through the keys.
    if (asked === prefix && (moved || !content.querySelector(':focus'))) {
      moved = false;
      fill(content, describe(report, range, prefix, open));
    }
  }

  const refresh = poll(signal, REFRESH_MILLIS, load, errors);
  return h('div', { class: 'keys stack' }, errors, content);
}

/**
 * @param {Report} report
 * @param {number} range
 * @param {unknown[]} prefix
 * @param {(prefix: unknown[]) => void} open
 */
function describe(report, range, prefix, open) {
  const paths = report.partitionKey;
  const isLastLevel = prefix.length === paths.length - 1;
  const atLevel = (/** @type {{key: unknown[]}} */ { key }) => key.length === prefix.length + 1;
  const spent = report.partitions.find((each) => each.range.id === range)?.use.ru || 1;
  const busiest = report.busiest.filter(atLevel);
  const largest = report.largest.filter(atLevel);
  const fullBar = isLastLevel ? KEY_LIMIT : Math.max(KEY_LIMIT, largest[0]?.bytes ?? 0);

  const keyColumn = {
    title: paths[prefix.length],
    cell: (/** @type {{key: unknown[]}} */ { key }) => {
      const text = h('code', {}, keyText(key.slice(-1)));
      return isLastLevel ? text : button([text, ' ›'], () => open(key), 'link');
    },
  };
  const busiestTable = table(
    [
      keyColumn,
      {
        title: 'Share of RU',
        cell: ({ ru }) => meter(ru / spent, percent(Math.min(1, ru / spent)), 'info'),
      },
      { title: '429s', numeric: true, cell: ({ throttled }) => count(throttled) },
    ],
    busiest,
  );
  const largestTable = table(
    [
      keyColumn,
      {
        title: isLastLevel ? 'Size, of 20 GB' : 'Size',
        cell: (row) =>
          meter(row.bytes / fullBar, bytes(row.bytes), isLastLevel ? undefined : 'info'),
      },
      { title: 'Items', numeric: true, cell: ({ items }) => count(items) },
    ],
    largest,
  );
  const none = (/** @type {string} */ text) => h('p', { class: 'muted' }, text);
  return [
    prefix.length > 0 &&
      h(
        'div',
        { class: 'row' },
        button('‹ Up', () => open(prefix.slice(0, -1)), 'small'),
        'Within',
        h('code', {}, keyText(prefix)),
      ),
    h(
      'div',
      { class: 'columns' },
      h(
        'div',
        {},
        h('h3', {}, 'Busiest keys'),
        busiest.length > 0 ? busiestTable : none('No key stands out.'),
      ),
      h(
        'div',
        {},
        h('h3', {}, 'Largest keys'),
        largest.length > 0 ? largestTable : none('It holds no items.'),
      ),
    ),
  ];
}
