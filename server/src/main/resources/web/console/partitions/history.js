/** A container's recent seconds. Each refresh fetches only those that are new. */

import { readHistory } from '../api/reports.js';

/** @import { Band, Heat } from '../../charts/heatmap.js' */
/** @import { Change, Name, Track } from '../api/types.js' */

const MAX_COLUMNS = 180;
const OVERLAP_SECONDS = 3;
const MARK_GAP = 0.08;
const CHANGE_LABELS = {
  SPLIT: 'split',
  MERGE: 'merge',
  THROUGHPUT: 'scaled',
  REDISTRIBUTION: 'redistributed',
};

export class RecentHistory {
  /** @type {Map<number, Track>} */
  #tracks = new Map();
  /** @type {Change[]} */
  #changes = [];
  #now = 0;
  #fetchedMillis = 0;

  /**
   * @param {Name} name
   * @param {number} seconds how many to keep
   */
  constructor(name, seconds) {
    this.name = name;
    this.seconds = seconds;
  }

  async refresh() {
    const started = Date.now();
    const missed = Math.ceil(Math.max(0, started - this.#fetchedMillis) / 1000) + OVERLAP_SECONDS;
    const fresh = await readHistory(this.name, Math.min(this.seconds, missed));
    this.#fetchedMillis = started;
    this.#now = fresh.to;
    const isKept = (/** @type {number} */ second) =>
      second >= fresh.to - this.seconds && second < fresh.from;

    for (const track of this.#tracks.values()) {
      track.samples = track.samples.filter(({ second }) => isKept(second));
      track.retired = true;
    }
    for (const track of fresh.partitions) {
      const earlier = this.#tracks.get(track.id)?.samples ?? [];
      this.#tracks.set(track.id, { ...track, samples: earlier.concat(track.samples) });
    }
    for (const { id, retired, samples } of this.#tracks.values()) {
      if (retired && samples.length === 0) {
        this.#tracks.delete(id);
      }
    }
    this.#changes = [
      ...this.#changes.filter(({ millis }) => isKept(secondOf(millis))),
      ...fresh.events.filter(({ millis }) => secondOf(millis) >= fresh.from),
    ];
  }

  /** The seconds to judge by: a change that was meant as a cure starts the count afresh. */
  secondsSinceChange() {
    const last = this.#changes.at(-1);
    return last
      ? Math.max(1, Math.min(this.seconds, this.#now - secondOf(last.millis)))
      : this.seconds;
  }

  /** The RU/s spent in the last few whole seconds. */
  currentRate() {
    const span = 5;
    const samples = [...this.#tracks.values()].flatMap((track) => track.samples.slice(-span - 1));
    const recent = samples.filter(({ second }) => second < this.#now && second >= this.#now - span);
    return recent.reduce((total, { ru }) => total + ru, 0) / span;
  }

  /**
   * The second under way is left out, since it would always look cooler than it will end.
   *
   * @param {Map<number, string>} notes by partition
   * @returns {Heat}
   */
  heat(notes) {
    const step = Math.ceil(this.seconds / MAX_COLUMNS);
    const columns = this.seconds / step;
    const start = Math.ceil(this.#now / step) * step - this.seconds;
    const columnOf = (/** @type {number} */ second) => Math.floor((second - start) / step);
    /** @param {Change | undefined} change */
    const when = (change) =>
      change && Math.min(columns, Math.max(0, columnOf(secondOf(change.millis))));

    const bands = [...this.#tracks.values()].map(({ id, from, to, retired, samples }) => ({
      id: `${id}`,
      from,
      to,
      since: when(this.#changes.find(({ children }) => children.includes(id))),
      until: retired
        ? (when(this.#changes.find(({ parents }) => parents.includes(id))) ?? 0)
        : undefined,
      note: notes.get(id),
      cells: cellsOf(
        samples.filter(({ second }) => second >= start && second < this.#now),
        columnOf,
      ),
    }));
    bands.sort((a, b) => a.from - b.from);
    return { start: start * 1000, step: step * 1000, columns, bands, marks: this.#marks() };
  }

  /** Changes that come close together share one label. */
  #marks() {
    let labelled = -Infinity;
    return this.#changes.map(({ millis, kind }) => {
      const hasRoom = millis - labelled > MARK_GAP * this.seconds * 1000;
      labelled = hasRoom ? millis : labelled;
      return { time: secondOf(millis) * 1000, label: hasRoom ? CHANGE_LABELS[kind] : '' };
    });
  }
}

/** @param {number} millis */
function secondOf(millis) {
  return Math.floor(millis / 1000);
}

/**
 * A column shows its busiest second.
 *
 * @param {Track['samples']} samples
 * @param {(second: number) => number} columnOf
 * @returns {Band['cells']}
 */
function cellsOf(samples, columnOf) {
  /** @type {{column: number, share: number, asked: number, refused: number}[]} */
  const sums = [];
  for (const { second, ru, budget, requests, throttled } of samples) {
    const column = columnOf(second);
    if (sums.at(-1)?.column !== column) {
      sums.push({ column, share: 0, asked: 0, refused: 0 });
    }
    const sum = sums[sums.length - 1];
    // A partition that pays off an overdraft admits nothing, and is as hot as can be.
    sum.share = Math.max(sum.share, ru / budget, requests === 0 && throttled > 0 ? 1 : 0);
    sum.asked += requests + throttled;
    sum.refused += throttled;
  }
  return sums.map(({ column, share, asked, refused }) => ({
    column,
    share,
    throttled: refused && refused / asked,
  }));
}
