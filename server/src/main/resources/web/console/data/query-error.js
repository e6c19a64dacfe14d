/** A fault in a query, shown where it is. */

import { h } from '../../ui/dom.js';
import { verdict } from '../../ui/parts.js';

/**
 * Describes an error, and selects its place in the editor.
 *
 * @param {Error} error whose message may hold the server's JSON
 * @param {string} query
 * @param {HTMLTextAreaElement} editor
 */
export function queryError(error, query, editor) {
  const { message, location } = firstFault(error.message);
  if (!location) {
    return verdict('bad', message);
  }
  const { start, end } = location;
  const linesBefore = query.slice(0, start).split('\n');
  const before = linesBefore[linesBefore.length - 1];
  const [rest] = query.slice(start).split('\n');
  editor.focus();
  editor.setSelectionRange(start, end);
  return verdict('bad', message, [
    h('p', { class: 'muted' }, `Line ${linesBefore.length}, column ${before.length + 1}`),
    h(
      'pre',
      { class: 'excerpt' },
      before,
      h('mark', {}, rest.slice(0, end - start) || ' '),
      rest.slice(end - start),
    ),
  ]);
}

/**
 * @param {string} text
 * @returns {{message: string, location?: {start: number, end: number}}}
 */
function firstFault(text) {
  try {
    const body = JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
    return body.errors?.[0] ?? { message: body.Errors?.[0] ?? text };
  } catch {
    return { message: text };
  }
}
