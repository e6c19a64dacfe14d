/** Shows, edits, creates and deletes one item. */

import { fill, h } from '../../ui/dom.js';
import { card } from '../../ui/parts.js';
import { operate } from '../api/items.js';
import { isObject, keyOf, parseExactly } from '../api/json.js';
import { button, confirmDeletion, form } from '../forms.js';
import { emptyState, errorSlot, reportingTo } from '../live.js';

/** @import { Item } from '../api/types.js' */

const SYSTEM_PROPERTIES = ['_rid', '_self', '_etag', '_attachments', '_ts'];

/**
 * Whether a row of results stands for a stored item.
 *
 * @param {unknown} row
 * @returns {row is Item}
 */
export function isItem(row) {
  return isObject(row) && typeof row.id === 'string' && typeof row._rid === 'string';
}

/** @param {Item} item */
export function withoutSystemProperties(item) {
  return Object.fromEntries(
    Object.entries(item).filter(([name]) => !SYSTEM_PROPERTIES.includes(name)),
  );
}

/**
 * @param {import('../container-page.js').Context} context
 * @param {() => void} onChanged
 */
export function itemEditor({ name, paths, readOnly }, onChanged) {
  const errors = errorSlot();
  const content = h('div', { class: 'stack tight' });
  /** @type {unknown} */
  let wanted;

  /** @param {Item} item */
  const addressOf = (item) => ({ id: item.id, partitionKey: JSON.stringify(keyOf(item, paths)) });

  function clear() {
    fill(content, emptyState('Nothing is selected', h('p', {}, 'Choose a row to see or edit it.')));
  }

  /** @param {unknown} value */
  function display(value) {
    fill(
      content,
      h('h2', {}, 'Result'),
      h('pre', { class: 'json', tabindex: 0 }, JSON.stringify(value, null, 2)),
    );
  }

  /**
   * @param {Item} item
   * @param {boolean} stored
   * @param {string} [news]
   */
  function edit(item, stored, news) {
    const text = h('textarea', { class: 'json', 'aria-label': 'Item', spellcheck: 'false' });
    text.value = JSON.stringify(withoutSystemProperties(item), null, 2);

    async function save() {
      const resourceBody = parseExactly(text.value);
      if (!isObject(resourceBody)) {
        throw new Error('An item must be a JSON object.');
      }
      if (stored && JSON.stringify(addressOf(resourceBody)) !== JSON.stringify(addressOf(item))) {
        throw new Error("An item's id and partition key cannot change. Create a new item instead.");
      }
      const operation = stored
        ? { operationType: 'Replace', ...addressOf(item), ifMatch: item._etag }
        : { operationType: 'Create' };
      edit(await operate(name, { ...operation, resourceBody }), true, 'Saved.');
      onChanged();
    }

    const remove = () =>
      confirmDeletion(`the item ${item.id}`, 'It is removed from the container.', async () => {
        await operate(name, { operationType: 'Delete', ...addressOf(item) });
        clear();
        onChanged();
      });

    const written = stored && `Written ${new Date(item._ts * 1000).toLocaleString()}`;
    const buttons = [
      ...(stored ? [button('Delete item', remove, 'danger')] : []),
      h('button', { class: 'primary' }, 'Save'),
    ];
    fill(
      content,
      h(
        'div',
        { class: 'row spread' },
        h('h2', {}, stored ? item.id : 'New item'),
        h('span', { class: 'muted', role: 'status' }, news ?? written),
      ),
      form([text], buttons, save),
    );
    return text;
  }

  clear();
  return {
    element: card(false, errors, content),

    /** @param {unknown} row */
    show(row) {
      wanted = row;
      return reportingTo(errors, async () => {
        // The row may be a projection, and saving that would drop the rest of the item.
        const item =
          isItem(row) && !readOnly
            ? await operate(name, { operationType: 'Read', ...addressOf(row) }).catch((error) =>
                error.status === 404 ? undefined : Promise.reject(error),
              )
            : undefined;
        if (wanted !== row) {
          return;
        }
        if (item && isItem(row) && item._rid === row._rid) {
          edit(item, true);
        } else {
          display(row);
        }
      });
    },

    create() {
      wanted = undefined;
      const simpleKeys = paths
        .filter((path) => /^\/\w+$/.test(path))
        .map((path) => [path.slice(1), '']);
      edit({ id: '', ...Object.fromEntries(simpleKeys) }, false).focus();
    },
  };
}
