/** What to do about the worst finding. */

import { h } from '../../ui/dom.js';
import { money } from '../../ui/format.js';
import { linkTo } from '../address.js';
import { button } from '../forms.js';
import { merge, redistribute, scale, split } from './changes.js';

/** @import { Remedy } from '../../diagnosis/types.js' */
/** @import { Subject } from './changes.js' */

/** @type {Record<string, (subject: Subject, remedy: Remedy) => void>} */
const DIALOGS = {
  MORE_THROUGHPUT: scale,
  AUTOSCALE: scale,
  REDISTRIBUTE: redistribute,
  MERGE: merge,
  SPLIT: (subject) => split(subject),
};

/**
 * The cheapest cure that keeps the key, if there is one, and the way to a better key.
 *
 * @param {() => Subject} subject
 * @param {Remedy | undefined} cure
 */
export function cureButtons(subject, cure) {
  const advisor = h(
    'a',
    { class: cure ? 'button' : 'button primary', href: linkTo(subject().name, 'advisor') },
    'Find a better key',
  );
  if (!cure) {
    return advisor;
  }
  const what = cure.kind === 'SPLIT' ? 'a split and a redistribution end' : 'this ends';
  return [
    button(`${cure.title}…`, () => DIALOGS[cure.kind](subject(), cure), 'primary'),
    advisor,
    h(
      'span',
      { class: 'muted' },
      `In a replay, ${what} the throttling, at ${money(cure.monthlyCost)} a month.`,
    ),
  ];
}
