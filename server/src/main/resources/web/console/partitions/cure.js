/** What to do about the worst finding. */

import { h } from '../../ui/dom.js';
import { money } from '../../ui/format.js';
import { bullets, codeBlock } from '../../ui/parts.js';
import { linkTo } from '../address.js';
import { orreryPath, setThroughput } from '../api/catalog.js';
import { call } from '../api/http.js';
import { ask, button } from '../forms.js';

/** @import { Remedy } from '../../diagnosis/types.js' */
/** @import { Subject } from './changes.js' */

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
  return [
    button(`${cure.title}…`, () => offer(subject(), cure), 'primary'),
    advisor,
    h(
      'span',
      { class: 'muted' },
      `In a replay, this ends the throttling, at ${money(cure.monthlyCost)} a month.`,
    ),
  ];
}

/**
 * @param {Subject} subject
 * @param {Remedy} cure
 */
function offer(subject, cure) {
  ask(
    {
      title: cure.title,
      verb: 'Apply',
      action: () => apply(subject, cure).finally(subject.onChanged),
    },
    h('p', {}, cure.reason),
    bullets(cure.irreversible),
    codeBlock(cure.orrery.join('\n')),
  );
}

/**
 * @param {Subject} subject
 * @param {Remedy} cure
 */
async function apply({ name, report }, { changes }) {
  let autoscale = report.throughput.mode === 'AUTOSCALE';
  for (const { action, value, targets } of changes) {
    if (action === 'AUTOSCALE') {
      // The mode changes with the figure that follows.
      autoscale = true;
    } else if (action === 'THROUGHPUT') {
      await setThroughput(name, false, autoscale, value);
    } else {
      const bodies = {
        REDISTRIBUTE: Object.keys(targets).length > 0 ? { targets } : { equal: true },
        SPLIT: { range: value },
        MERGE: { to: value },
      };
      await call('POST', orreryPath(name, action.toLowerCase()), { body: bodies[action] });
    }
  }
}
