/** One sentence that says what is wrong with a container, if anything. */

import { keyText, percent } from '../../ui/format.js';
import { totals } from '../api/reports.js';

/** @import { Tone } from '../../ui/parts.js' */
/** @import { Finding, Report } from '../api/types.js' */

/** @type {Record<string, {tone: Tone, label: string, say: (key: string, range?: number) => string}>} */
const KINDS = {
  KEY_FULL: {
    tone: 'bad',
    label: 'Key full',
    say: (key) => `${key} has filled its 20 GB, and its writes are refused.`,
  },
  HOT_KEY: {
    tone: 'bad',
    label: 'Hot key',
    say: (key, range) => `${key} is overloading physical partition ${range}.`,
  },
  HOT_PARTITION: {
    tone: 'bad',
    label: 'Hot partition',
    say: (_, range) => `Physical partition ${range} is hot, though no one key is to blame.`,
  },
  OVERLOADED: {
    tone: 'bad',
    label: 'Overloaded',
    say: () => 'The load is even, but there is too little throughput for it.',
  },
  KEY_NEARLY_FULL: {
    tone: 'warn',
    label: 'Key nearly full',
    say: (key) => `${key} is nearing its limit of 20 GB.`,
  },
  UNEVEN_STORAGE: {
    tone: 'warn',
    label: 'Uneven',
    say: () => 'The data is spread unevenly over the physical partitions.',
  },
};

/**
 * @param {Report} report
 * @returns {{tone: Tone, label: string, sentence: string}}
 */
export function headline(report) {
  const [worst] = report.findings;
  if (worst) {
    const { tone, label, say } = KINDS[worst.kind];
    return { tone, label, sentence: say(keyText(worst.key ?? []), worst.range) };
  }
  const { requests, peakShare } = totals(report);
  return requests === 0
    ? { tone: 'info', label: 'Idle', sentence: 'Nothing is wrong, and there is no traffic.' }
    : {
        tone: 'good',
        label: 'Healthy',
        sentence: `Nothing is wrong: the busiest partition peaked at ${percent(peakShare)} of its budget.`,
      };
}

/** @param {Finding} finding */
export function isAboutHeat({ kind }) {
  return ['HOT_KEY', 'HOT_PARTITION', 'OVERLOADED'].includes(kind);
}
