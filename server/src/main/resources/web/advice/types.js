/** The JSON of `orrery advise`. docs/advisor.md describes each field. */

/** @import { Remedy } from '../diagnosis/types.js' */

/**
 * @typedef {object} Advice
 * @property {{items: number, bytes: number, productionItems: number, productionBytes: number}} data
 * @property {'DESCRIBED' | 'RECORDED' | 'NONE'} workload
 * @property {number} perSecond
 * @property {number} months
 * @property {Candidate[]} candidates best first
 * @property {{key: string, reason: string}[]} ruledOut
 * @property {SecondaryIndex} [secondaryIndex]
 * @property {string[]} warnings
 * @property {string[]} assumptions
 * @property {Verification[]} verifications
 * @property {Remedy[]} remedies
 */

/**
 * @typedef {object} Candidate
 * @property {string} key
 * @property {string[]} paths
 * @property {boolean} synthetic
 * @property {boolean} present
 * @property {boolean} usable
 * @property {boolean} sound
 * @property {Storage} storage
 * @property {{min: string, max: string, bytes: number, ru: number, budget: number}[]} partitions
 * @property {Usage} [traffic]
 * @property {{kind: string, severity: 'FAULT' | 'WARNING' | 'NOTE', message: string}[]} findings
 * @property {string} [command]
 */

/**
 * @typedef {object} Storage
 * @property {number} distinct
 * @property {{value: unknown[], bytes: number, share: number}[]} largest
 * @property {{value: unknown[], months: number, earliest: string, latest: string}} [fills]
 * @property {number} busiestWriteShare
 */

/**
 * @typedef {object} Usage
 * @property {number} throughput
 * @property {number} ruPerSecond
 * @property {number} hottestRu
 * @property {number} throttledShare
 * @property {number} fanOutShare
 * @property {number} [leastThroughput]
 * @property {number} [monthlyCost]
 * @property {OperationUsage[]} operations
 */

/**
 * @typedef {object} OperationUsage
 * @property {string} name
 * @property {number} perSecond
 * @property {'POINT' | 'KEY' | 'PREFIX' | 'BUCKETS' | 'FAN_OUT'} route
 * @property {number} partitions
 * @property {number} ru
 * @property {number} throttledShare
 */

/**
 * @typedef {object} SecondaryIndex
 * @property {string[]} paths
 * @property {string} message
 * @property {string} command
 */

/**
 * @typedef {{ru: number, throttledShare: number}} Figures
 * @typedef {{name: string, requests: number, predicted: Figures, measured: Figures}} Comparison
 */

/**
 * @typedef {object} Verification
 * @property {string} key
 * @property {number} items
 * @property {Comparison} total
 * @property {Comparison[]} operations
 * @property {string[]} failures
 */

/** @typedef {{copyButton?: (candidate: Candidate) => HTMLElement}} Actions */

export {};
