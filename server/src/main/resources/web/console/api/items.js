/** Items and queries. Items go in bulk requests, where no id has to survive being part of a URL. */

import { orreryPath, pathOf } from './catalog.js';
import { ApiError, call, send, UNMETERED } from './http.js';
import { parseExactly } from './json.js';

/** @import { Explanation, Item, Name } from './types.js' */
/** @typedef {{operationType: string, id?: string, partitionKey?: string, resourceBody?: Item, ifMatch?: string}} Operation */
/** @typedef {{statusCode: number, message?: string, resourceBody?: Item}} Outcome */
/** @typedef {{rows: unknown[], explanation: Explanation, continuation?: string}} Page */

export const BULK_OPERATIONS = 100;

/**
 * @param {Name} name
 * @param {Operation[]} operations
 * @param {Record<string, string>} [terms] headers that say how they are paid for
 * @returns {Promise<Outcome[]>}
 */
export function bulk(name, operations, terms = UNMETERED) {
  const headers = {
    ...terms,
    'x-ms-cosmos-is-batch-request': 'true',
    'x-ms-cosmos-batch-atomic': 'false',
    'x-ms-cosmos-batch-continue-on-error': 'true',
  };
  return call('POST', [...pathOf(name), 'docs'], {
    body: operations,
    headers,
    parse: parseExactly,
  });
}

/**
 * Runs one operation, and returns the item that it leaves.
 *
 * @param {Name} name
 * @param {Operation} operation
 */
export async function operate(name, operation) {
  const [{ statusCode, message, resourceBody }] = await bulk(name, [operation]);
  if (statusCode >= 400) {
    throw new ApiError(statusCode, message ?? `The server answered ${statusCode}.`);
  }
  return /** @type {Item} */ (resourceBody);
}

/**
 * Runs a query until it has a page of rows or has ended.
 *
 * @param {Name} name
 * @param {string} query
 * @param {number} size
 * @param {string} [from] an earlier page's continuation
 * @returns {Promise<Page>}
 */
export async function queryPage(name, query, size, from) {
  /** @type {Page} */
  const page = {
    rows: [],
    explanation: { reason: '', physicalPartitions: 0, visits: [] },
    continuation: from,
  };
  do {
    const { json, headers } = await send('POST', orreryPath(name, 'explain'), {
      body: { query },
      headers: {
        ...UNMETERED,
        'x-ms-max-item-count': size - page.rows.length,
        'x-ms-continuation': page.continuation,
      },
      parse: parseExactly,
    });
    page.rows.push(...json.results);
    page.explanation = {
      ...json.explanation,
      visits: [...page.explanation.visits, ...json.explanation.visits],
    };
    page.continuation = headers.get('x-ms-continuation') ?? undefined;
  } while (page.continuation && page.rows.length < size);
  return page;
}
