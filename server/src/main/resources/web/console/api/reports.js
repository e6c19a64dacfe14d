/** A container's partitions, and what has been happening on them. */

import { orreryPath } from './catalog.js';
import { call } from './http.js';
import { asciiJson } from './json.js';

/** @import { History, Name, Report } from './types.js' */

/**
 * @param {Name} name
 * @param {{seconds?: number, top?: number, range?: number, prefix?: unknown[]}} [options]
 * @returns {Promise<Report>}
 */
export function readReport(name, { seconds, top = 0, range, prefix = [] } = {}) {
  const headers = {
    'x-orrery-seconds': seconds,
    'x-ms-max-item-count': top,
    'x-ms-documentdb-partitionkeyrangeid': range,
    'x-ms-documentdb-partitionkey': prefix.length > 0 ? asciiJson(prefix) : undefined,
  };
  return call('GET', orreryPath(name, 'partitions'), { headers });
}

/**
 * @param {Name} name
 * @param {number} seconds
 * @returns {Promise<History>}
 */
export function readHistory(name, seconds) {
  return call('GET', orreryPath(name, 'history'), { headers: { 'x-orrery-seconds': seconds } });
}

/**
 * @param {Name} name
 * @param {number} seconds
 * @returns {Promise<import('../../diagnosis/types.js').Remedy[]>}
 */
export async function readRemedies(name, seconds) {
  const headers = { 'x-orrery-seconds': seconds };
  return (await call('GET', orreryPath(name, 'remedies'), { headers })).remedies;
}

/**
 * A container's figures, summed over its partitions.
 *
 * @param {Report} report
 */
export function totals({ partitions }) {
  /** @param {(partition: import('./types.js').Physical) => number} figure */
  const sum = (figure) => partitions.reduce((total, each) => total + figure(each), 0);
  const throttled = sum(({ use }) => use.throttled);
  const requests = throttled + sum(({ use }) => use.requests);
  return {
    bytes: sum(({ range }) => range.bytes),
    items: sum(({ range }) => range.items),
    peakShare: Math.max(...partitions.map(({ use }) => use.peakShare)),
    requests,
    throttledShare: requests === 0 ? 0 : throttled / requests,
  };
}
