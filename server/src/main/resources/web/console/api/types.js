/**
 * The JSON of the server's answers; docs/api.md describes it.
 *
 * @typedef {{database: string, container: string}} Name
 * @typedef {Record<string, any>} Item
 *
 * @typedef {object} Range
 * @property {number} id
 * @property {number} from
 * @property {number} to
 * @property {number} bytes
 * @property {number} items
 * @property {number} budget
 *
 * @typedef {{ru: number, peakRu: number, peakShare: number, requests: number, throttled: number}} Use
 * @typedef {{range: Range, use: Use}} Physical
 * @typedef {import('../../diagnosis/types.js').Finding} Finding
 *
 * @typedef {object} Report
 * @property {string[]} partitionKey
 * @property {{mode: 'MANUAL' | 'AUTOSCALE', ru: number, minimum: number, shared: boolean, enforced: boolean}} throughput
 * @property {number} storageScale
 * @property {number} loadScale
 * @property {number} seconds
 * @property {number} logicalPartitions
 * @property {Physical[]} partitions
 * @property {{key: unknown[], bytes: number, items: number}[]} largest
 * @property {{key: unknown[], ru: number, throttled: number}[]} busiest
 * @property {Finding[]} findings
 *
 * @typedef {{second: number, ru: number, requests: number, throttled: number, budget: number}} Sample
 * @typedef {{id: number, from: number, to: number, retired: boolean, samples: Sample[]}} Track
 * @typedef {{millis: number, kind: 'SPLIT' | 'MERGE' | 'THROUGHPUT' | 'REDISTRIBUTION', parents: number[], children: number[]}} Change
 * @typedef {{from: number, to: number, partitions: Track[], events: Change[]}} History
 *
 * @typedef {{range: number, ru: number, loadedItems: number}} Visit
 * @typedef {{reason: string, physicalPartitions: number, visits: Visit[]}} Explanation
 *
 * @typedef {object} Job
 * @property {string} name
 * @property {'OFFLINE_COPY' | 'ONLINE_COPY' | 'INDEX'} kind
 * @property {'COPYING' | 'FOLLOWING' | 'COMPLETING' | 'PAUSED' | 'FAULTED' | 'COMPLETED' | 'CANCELLED'} state
 * @property {string} source
 * @property {string} destination
 * @property {{copied: number, total: number, lackingKey: Record<string, number>}} progress
 * @property {boolean} caughtUp
 * @property {number} lagSeconds
 * @property {{source: number, destination: number}} charges
 * @property {{sourceItems: number, destinationItems: number, sourceChangedSince: boolean}} [check]
 * @property {string} [error]
 */

export {};
