/** A picture of the physical partitions that a query visited. */

import { h } from '../../ui/dom.js';
import { count, plural } from '../../ui/format.js';

/** @import { Explanation, Physical } from '../api/types.js' */

const MAX_LABELLED = 12;

/**
 * @param {Explanation} explanation
 * @param {Physical[]} partitions in hash order
 * @param {boolean} unfinished whether further pages may visit more
 */
export function visitsPicture({ visits, reason }, partitions, unfinished) {
  /** @type {Map<number, number>} */
  const charges = new Map();
  for (const { range, ru } of visits) {
    charges.set(range, (charges.get(range) ?? 0) + ru);
  }
  const blocks = partitions.map(({ range: { id } }) => {
    const ru = charges.get(id);
    const cost = ru === undefined ? 'not visited' : `${ru.toFixed(2)} RU`;
    return h(
      'span',
      { class: ru !== undefined && 'visited', title: `Physical partition ${id}: ${cost}` },
      partitions.length <= MAX_LABELLED && [h('strong', {}, id), ru !== undefined && ` ${cost}`],
    );
  });
  const reach = `${count(charges.size)} of ${plural(partitions.length, 'physical partition')}`;
  const caption =
    unfinished && charges.size < partitions.length
      ? `Visited ${reach} so far; ${reason}.`
      : `Visited ${reach}, because ${reason}.`;
  return h(
    'figure',
    { class: 'visits' },
    h('div', { class: partitions.length <= MAX_LABELLED && 'few', 'aria-hidden': 'true' }, blocks),
    h('figcaption', { class: 'muted' }, caption),
  );
}
