/** Keeping a view up to date, and showing that it is loading or has failed. */

import { fill, h } from '../ui/dom.js';
import { verdict } from '../ui/parts.js';

/** @import { Child } from '../ui/dom.js' */

/** Slow work waits this many times its own length, so that watching never loads the server. */
const REST_FACTOR = 3;

/**
 * Runs some work now and then again and again, while the tab is visible.
 *
 * @param {AbortSignal} signal ends it
 * @param {number} millis between runs
 * @param {() => Promise<void>} work
 * @param {Element} errors shows why the last run failed
 * @returns {() => void} asks for a run at once
 */
export function poll(signal, millis, work, errors) {
  let wake = () => {};
  let wanted = false;

  async function loop() {
    for (let first = true; !signal.aborted; first = false) {
      const start = performance.now();
      wanted = false;
      if (first || !document.hidden) {
        await reportingTo(errors, work);
      }
      const took = performance.now() - start;
      const rest = wanted ? 0 : Math.max(millis - took, REST_FACTOR * took - millis);
      await new Promise((resolve) => {
        wake = () => resolve(undefined);
        setTimeout(resolve, rest);
      });
    }
  }

  loop();
  return () => {
    wanted = true;
    wake();
  };
}

/**
 * Runs some work, and shows its failure in an element or empties that element.
 *
 * @param {Element} errors
 * @param {() => Promise<unknown>} work
 */
export async function reportingTo(errors, work) {
  try {
    await work();
    fill(errors);
  } catch (error) {
    const message = error instanceof Error ? error.message : `${error}`;
    fillIfChanged(errors, message, () => verdict('bad', message));
  }
}

/** A place for errors, which takes no room while there are none. */
export function errorSlot() {
  return h('div', { class: 'slot', role: 'alert' });
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Redraws an element only if what it shows has changed, so that focus and selection survive.
 *
 * @param {Element} element
 * @param {unknown} state
 * @param {() => Child} draw
 */
export function fillIfChanged(element, state, draw) {
  const text = JSON.stringify(state);
  if (shown.get(element) !== text || !element.hasChildNodes()) {
    shown.set(element, text);
    fill(element, draw());
  }
}

/** @param {string} [text] */
export function loading(text = 'Loading…') {
  return h('p', { class: 'placeholder busy', role: 'status' }, text);
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function emptyState(title, ...children) {
  return h('div', { class: 'placeholder' }, h('h3', {}, title), ...children);
}
