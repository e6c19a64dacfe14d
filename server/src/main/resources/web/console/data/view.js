/** The query editor, its results, and the item that is chosen among them. */

import { fill, h } from '../../ui/dom.js';
import { count, keyText } from '../../ui/format.js';
import { card, table } from '../../ui/parts.js';
import { keepInAddress } from '../address.js';
import { queryPage } from '../api/items.js';
import { keyOf } from '../api/json.js';
import { readReport } from '../api/reports.js';
import { button } from '../forms.js';
import { emptyState, errorSlot, loading } from '../live.js';
import { importItems } from './import.js';
import { isItem, itemEditor, withoutSystemProperties } from './item-editor.js';
import { queryError } from './query-error.js';
import { visitsPicture } from './visits.js';

/** @import { Page } from '../api/items.js' */
/** @import { Item, Visit } from '../api/types.js' */

const EVERYTHING = 'SELECT * FROM c';
const PAGE_SIZE = 50;
const PREVIEW_CHARS = 200;

/** @param {import('../container-page.js').Context} context */
export function dataView(context) {
  const { name, paths, readOnly, settings, signal } = context;
  let query = settings.get('q') ?? EVERYTHING;
  /** @type {Page[]} the pages before the one that is shown */
  let earlier = [];
  let runs = 0;

  const editor = h('textarea', { rows: 3, 'aria-label': 'Query', spellcheck: 'false' });
  editor.value = query;
  editor.addEventListener(
    'keydown',
    (event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run(),
  );
  const errors = errorSlot();
  const news = h('span', { class: 'muted', role: 'status' });
  const picture = h('div', { class: 'slot' });
  const results = h('div', { class: 'stack tight', tabindex: -1 }, loading());
  const item = itemEditor(context, () => load(earlier));

  function run() {
    query = editor.value;
    keepInAddress('q', query === EVERYTHING ? undefined : query);
    load([]);
  }

  /** @param {Page[]} before */
  async function load(before) {
    const thisRun = ++runs;
    const isStale = () => thisRun !== runs || signal.aborted;
    results.ariaBusy = 'true';
    try {
      const [page, report] = await Promise.all([
        queryPage(name, query, PAGE_SIZE, before.at(-1)?.continuation),
        readReport(name, { seconds: 1 }),
      ]);
      if (isStale()) {
        return;
      }
      earlier = before;
      const visits = [...before, page].flatMap(({ explanation }) => explanation.visits);
      fill(errors);
      fill(
        picture,
        visitsPicture(
          { ...page.explanation, visits },
          report.partitions,
          Boolean(page.continuation),
        ),
      );
      fill(
        results,
        pageHeading(page, visits),
        page.rows.length > 0 ? resultTable(page.rows, paths, item.show) : nothing(),
      );
    } catch (error) {
      if (isStale()) {
        return;
      }
      fill(errors, queryError(/** @type {Error} */ (error), query, editor));
      fill(picture);
      fill(results, emptyState('The query did not run'));
    }
    results.ariaBusy = null;
  }

  /**
   * @param {Page} page
   * @param {Visit[]} visits those of this page and the earlier ones
   */
  function pageHeading(page, visits) {
    const skipped = earlier.length * PAGE_SIZE;
    const turn = (
      /** @type {string} */ label,
      /** @type {Page[]} */ before,
      /** @type {boolean} */ possible,
    ) => {
      const onclick = () => {
        results.focus({ preventScroll: true });
        load(before);
      };
      return h('button', { type: 'button', class: 'small', disabled: !possible, onclick }, label);
    };
    const span =
      page.rows.length > 0
        ? `Results ${count(skipped + 1)}–${count(skipped + page.rows.length)}`
        : 'Results';
    const cost =
      earlier.length > 0
        ? `${charge(page.explanation.visits)} for this page, ${charge(visits)} so far`
        : charge(visits);
    return h(
      'div',
      { class: 'row spread' },
      h('div', { class: 'row wide' }, h('h2', {}, span), h('span', { class: 'muted' }, cost)),
      h(
        'div',
        { class: 'row' },
        turn('Previous', earlier.slice(0, -1), earlier.length > 0),
        turn('Next', [...earlier, page], Boolean(page.continuation)),
      ),
    );
  }

  function nothing() {
    return query === EVERYTHING && earlier.length === 0
      ? emptyState(
          'This container is empty',
          !readOnly && h('p', {}, 'Create an item, or import a file.'),
        )
      : emptyState('No results');
  }

  /** @param {string} text */
  function imported(text) {
    fill(news, text);
    load([]);
  }

  load([]);
  const writing = !readOnly && [
    button('New item', item.create),
    button('Import…', () => importItems(name, imported)),
  ];
  return [
    card(
      false,
      editor,
      h(
        'div',
        { class: 'row spread' },
        h(
          'div',
          { class: 'row' },
          button('Run', run, 'primary'),
          h('span', { class: 'muted' }, 'Ctrl+Enter'),
        ),
        h('div', { class: 'row' }, news, writing),
      ),
      errors,
      picture,
    ),
    h('div', { class: 'panes' }, card(false, results), item.element),
  ];
}

/** @param {Visit[]} visits */
function charge(visits) {
  return `${visits.reduce((total, { ru }) => total + ru, 0).toFixed(2)} RU`;
}

/**
 * @param {unknown[]} rows
 * @param {string[]} paths
 * @param {(row: unknown) => void} choose
 */
function resultTable(rows, paths, choose) {
  const preview = (/** @type {unknown} */ value) =>
    h('code', {}, JSON.stringify(value).slice(0, PREVIEW_CHARS));
  const chooser = (/** @type {Node | string} */ label) =>
    h('button', { type: 'button', class: 'link' }, label);
  const rest = (/** @type {Item} */ { id: _id, ...others }) => withoutSystemProperties(others);
  const element = rows.every(isItem)
    ? table(
        [
          { title: 'id', cell: (row) => chooser(row.id) },
          { title: paths.join(', '), cell: (row) => h('code', {}, keyText(keyOf(row, paths))) },
          { title: 'Properties', cell: (row) => preview(rest(row)) },
        ],
        rows,
      )
    : table([{ title: 'Value', cell: (row) => chooser(preview(row)) }], rows);
  element.classList.add('results');
  element.querySelectorAll('tbody tr').forEach((line, index) => {
    line.addEventListener('click', () => {
      element.querySelector('.chosen')?.classList.remove('chosen');
      line.classList.add('chosen');
      choose(rows[index]);
    });
  });
  return element;
}
