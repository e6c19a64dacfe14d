/**
 * The JSON of `orrery diagnose`; docs/diagnosing.md describes it.
 *
 * @typedef {object} PartitionFigures
 * @property {number} id
 * @property {boolean} hot
 * @property {number} budget
 * @property {number} meanRu
 * @property {number} peakRu
 * @property {number} demandRu
 * @property {number} throttledShare
 * @property {number} hotSeconds
 * @property {{from: string, to: string}[]} spells
 * @property {{key: unknown[], share: number, demandRu: number}[]} keys
 *
 * @typedef {object} Remedy
 * @property {string} kind
 * @property {'CURES' | 'HELPS' | 'CANNOT_HELP'} outcome
 * @property {string} title
 * @property {string} reason
 * @property {number} throttledShare
 * @property {number} monthlyCost
 * @property {number} throughput
 * @property {Record<string, number>} targets
 * @property {string[]} irreversible
 * @property {string[]} prerequisites
 * @property {string[]} azure
 * @property {string[]} orrery
 * @property {{action: 'THROUGHPUT' | 'AUTOSCALE' | 'REDISTRIBUTE' | 'SPLIT' | 'MERGE', value: number, targets: Record<string, number>}[]} changes
 *
 * @typedef {{kind: string, range?: number, key?: unknown[], message: string}} Finding
 *
 * @typedef {object} Diagnosis
 * @property {string} container
 * @property {string} [from]
 * @property {string} [to]
 * @property {string} verdict
 * @property {number} throughput
 * @property {'MANUAL' | 'AUTOSCALE'} mode
 * @property {number} physicalPartitions
 * @property {number} throttledShare
 * @property {boolean} throttlingCounted
 * @property {number} monthlyCost
 * @property {Finding[]} findings
 * @property {PartitionFigures[]} partitions
 * @property {{key: unknown[], bytes: number, share: number, bytesPerDay?: number, fullOn?: string}[]} largestKeys
 * @property {Remedy[]} remedies
 * @property {string[]} notes
 */

export {};
