/** Signed requests to the server that served this page. */

import { sign } from './signing.js';

/** Sends `unauthorized` when the server refuses the key. */
export const accountEvents = new EventTarget();

/** The console's own reading and loading should not heat the map that it shows. */
export const UNMETERED = { 'x-orrery-skip-budget': 'true' };

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server did not answer
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @typedef {object} Options
 * @property {unknown} [body]
 * @property {Record<string, string | number | undefined>} [headers]
 * @property {(text: string) => any} [parse]
 */

/**
 * @param {string} method
 * @param {string[]} path
 * @param {Options} [options]
 * @returns {Promise<{json: any, headers: Headers}>}
 */
export async function send(method, path, { body, headers = {}, parse = JSON.parse } = {}) {
  const given = Object.entries(headers).filter(([, value]) => value !== undefined);
  const response = await fetch(`/${path.map(encodeURIComponent).join('/')}`, {
    method,
    cache: 'no-store',
    body: body === undefined ? undefined : JSON.stringify(body),
    headers: {
      'x-ms-version': '2020-07-15',
      'content-type': 'application/json',
      ...Object.fromEntries(given),
      ...(await sign(method, path)),
    },
  }).catch(() => {
    throw new ApiError(0, 'The server is not answering. Is it still running?');
  });
  const text = await response.text();
  if (response.status === 401) {
    accountEvents.dispatchEvent(new Event('unauthorized'));
  }
  if (!response.ok) {
    const isJson = response.headers.get('content-type')?.includes('json');
    throw new ApiError(response.status, isJson ? JSON.parse(text).message : response.statusText);
  }
  return { json: text === '' ? undefined : parse(text), headers: response.headers };
}

/**
 * As {@link send}, for the body alone.
 *
 * @param {string} method
 * @param {string[]} path
 * @param {Options} [options]
 */
export async function call(method, path, options) {
  return (await send(method, path, options)).json;
}

/**
 * Every page of a feed.
 *
 * @param {string[]} path
 * @param {string} property the one that holds the rows
 * @returns {Promise<import('./types.js').Item[]>}
 */
export async function readFeed(path, property) {
  const rows = [];
  /** @type {string | undefined} */
  let continuation;
  do {
    const headers = { 'x-ms-max-item-count': 1000, 'x-ms-continuation': continuation };
    const page = await send('GET', path, { headers });
    rows.push(...page.json[property]);
    continuation = page.headers.get('x-ms-continuation') ?? undefined;
  } while (continuation);
  return rows;
}
