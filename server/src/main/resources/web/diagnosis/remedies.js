/** A ranking of remedies, each of which opens into its commands. */

import { h } from '../ui/dom.js';
import { money, percent } from '../ui/format.js';
import { badge, bullets, codeBlock } from '../ui/parts.js';

/** @import { Remedy } from './types.js' */

const NOT_RUN =
  "These commands follow Azure's documentation. They have not been run against Azure.";

/**
 * @param {Remedy[]} remedies best first
 * @param {'azure' | 'orrery'} target whose commands to show
 */
export function remedyList(remedies, target) {
  const useful = remedies.filter(({ outcome }) => outcome !== 'CANNOT_HELP');
  const futile = remedies.filter(({ outcome }) => outcome === 'CANNOT_HELP');
  const reasons = [...new Set(futile.map(({ reason }) => reason))].map((reason) => {
    const titles = futile.filter((each) => each.reason === reason).map(({ title }) => title);
    return [h('strong', {}, `${titles.join('; ')}. `), reason];
  });
  return h(
    'div',
    { class: 'stack' },
    h(
      'div',
      {},
      useful.map((remedy, index) => entry(remedy, index, target)),
    ),
    futile.length > 0 && h('div', {}, h('h3', {}, 'Cannot help'), bullets(reasons)),
  );
}

/**
 * @param {Remedy} remedy
 * @param {number} index
 * @param {'azure' | 'orrery'} target
 */
function entry(remedy, index, target) {
  const summary = h(
    'summary',
    {},
    h('strong', {}, `${index + 1}. ${remedy.title}`),
    remedy.outcome === 'CURES' ? badge('Cures', 'good') : badge('Helps', 'warn'),
    h('span', { class: 'figure' }, `${percent(remedy.throttledShare)} throttled`),
    h('span', { class: 'figure' }, `${money(remedy.monthlyCost)} a month`),
  );
  const lasting = remedy.irreversible.map((effect) => [
    h('strong', {}, 'Cannot be undone: '),
    effect,
  ]);
  const body = h(
    'div',
    { class: 'stack' },
    h('p', {}, remedy.reason),
    bullets([...lasting, ...(target === 'azure' ? remedy.prerequisites : [])]),
    codeBlock(remedy[target].join('\n')),
    target === 'azure' && h('p', { class: 'muted' }, NOT_RUN),
  );
  return h('details', { class: 'ranked', open: index === 0 }, summary, body);
}
