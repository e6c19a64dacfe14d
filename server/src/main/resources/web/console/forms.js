/** Buttons, fields, and dialogs that stay open to show what went wrong. */

import { h } from '../ui/dom.js';
import { errorSlot, reportingTo } from './live.js';

/** @import { Attributes, Child } from '../ui/dom.js' */

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {string} [style] classes such as primary, danger and small
 */
export function button(label, onclick, style) {
  return h('button', { type: 'button', class: style, onclick }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string | false} [hint]
 */
export function field(label, control, hint) {
  return h('div', { class: 'field' }, h('label', {}, label, control), hint && h('small', {}, hint));
}

/** @param {Attributes} [attributes] */
export function textInput(attributes) {
  return h('input', { required: true, autocomplete: 'off', spellcheck: 'false', ...attributes });
}

/** @param {Attributes} [attributes] */
export function numberInput(attributes) {
  return h('input', { type: 'number', required: true, min: 1, ...attributes });
}

/** @param {HTMLInputElement} input */
export function optionalNumber(input) {
  return input.value === '' ? undefined : input.valueAsNumber;
}

/**
 * @param {[value: string | number, label: string][]} options
 * @param {string | number} [chosen]
 */
export function select(options, chosen) {
  const entries = options.map(([value, label]) =>
    h('option', { value, selected: value === chosen }, label),
  );
  return h('select', {}, entries);
}

/**
 * @param {string} label
 * @param {boolean} checked
 */
export function checkbox(label, checked) {
  const input = h('input', { type: 'checkbox', checked });
  return { input, element: h('label', { class: 'check' }, input, label) };
}

/**
 * A field for a partition key.
 *
 * @param {string[]} [given]
 */
export function keyField(given = []) {
  const input = textInput({ value: given.join(','), placeholder: '/tenantId', pattern: '\\s*/.+' });
  return {
    element: field(
      'Partition key',
      input,
      'One path, or up to three for a hierarchy: /tenantId,/userId',
    ),
    paths: () => input.value.trim().split(/\s*,\s*(?=\/)/),
  };
}

/**
 * A form that runs its action once at a time, and shows a failure above its buttons.
 *
 * @param {Child[]} content
 * @param {HTMLButtonElement[]} buttons the last submits
 * @param {() => Promise<unknown>} action
 */
export function form(content, buttons, action) {
  const errors = errorSlot();
  const submit = buttons[buttons.length - 1];

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (!submit.classList.contains('busy')) {
      submit.classList.add('busy');
      await reportingTo(errors, action);
      submit.classList.remove('busy');
    }
  }

  return h(
    'form',
    { class: 'stack', onsubmit },
    ...content,
    errors,
    h('div', { class: 'row end' }, buttons),
  );
}

/**
 * Opens a dialog, which closes when its action succeeds.
 *
 * @param {{title: string, verb: string, danger?: boolean, action: () => Promise<unknown>}} options
 * @param {Child[]} content
 */
export function ask({ title, verb, danger, action }, ...content) {
  const dialog = h('dialog', { 'aria-label': title });
  dialog.addEventListener('close', () => dialog.remove());
  const cancel = button('Cancel', () => dialog.close());
  const submit = h('button', { class: danger ? 'primary danger' : 'primary' }, verb);
  const act = async () => {
    await action();
    dialog.close();
  };
  dialog.append(form([h('h2', {}, title), ...content], [cancel, submit], act));
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Asks before something is deleted.
 *
 * @param {string} what such as "the container shop/orders"
 * @param {string} consequence
 * @param {() => Promise<unknown>} action
 */
export function confirmDeletion(what, consequence, action) {
  ask(
    { title: `Delete ${what}?`, verb: 'Delete', danger: true, action },
    h('p', {}, `${consequence} This cannot be undone.`),
  );
}
