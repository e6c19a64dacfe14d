/** The hash space against time, coloured by the share of each partition's budget that was spent. */

import { fill, h } from '../ui/dom.js';
import { percent } from '../ui/format.js';
import { axisStyle, chart, tooltipContent } from './chart.js';
import { paintCells } from './heat-cells.js';

/** @import { Theme } from '../ui/theme.js' */

/**
 * @typedef {object} Cell
 * @property {number} column
 * @property {number} share of the budget, where 1 is all of it
 * @property {number} throttled the share of requests that were refused
 *
 * @typedef {object} Band one physical partition
 * @property {string} id
 * @property {number} from its place in the hash space, from 0 to 1
 * @property {number} to
 * @property {number} [since] the column where a split or merge made it
 * @property {number} [until] the column where one retired it
 * @property {string} [note] written on the band, such as the key that heats it
 * @property {Cell[]} cells idle ones may be left out
 *
 * @typedef {object} Heat
 * @property {number} start milliseconds since the epoch
 * @property {number} step milliseconds in a column
 * @property {number} columns
 * @property {Band[]} bands
 * @property {{time: number, label: string}[]} marks
 * @property {boolean} [utc]
 */

const MARGIN = { left: 44, right: 28, top: 22, bottom: 26 };
const MIN_LABEL_GAP_PIXELS = 15;

/**
 * @param {Heat} first
 * @param {{height?: number, onPick?: (band: Band) => void}} [options]
 */
export function heatMap(first, { height = 320, onPick } = {}) {
  let heat = first;
  const label = "Heat map of each physical partition's use of its budget over time";
  const plot = chart(label, height, (theme) => describe(heat, theme, plotSize()));
  const tip = h('div', { class: 'floating', hidden: true });

  function plotSize() {
    return {
      width: plot.element.clientWidth - MARGIN.left - MARGIN.right,
      height: height - MARGIN.top - MARGIN.bottom,
    };
  }

  /** @param {MouseEvent} event */
  function pointedAt({ offsetX, offsetY }) {
    const size = plotSize();
    const column = Math.floor(((offsetX - MARGIN.left) / size.width) * heat.columns);
    const place = (offsetY - MARGIN.top) / size.height;
    const band = heat.bands.find(
      ({ from, to, since = 0, until = heat.columns }) =>
        from <= place && place < to && since <= column && column < until,
    );
    return band && { band, column };
  }

  plot.element.addEventListener('mousemove', (event) => {
    const point = pointedAt(event);
    tip.hidden = !point;
    if (point) {
      fill(tip, explain(heat, point.band, point.column));
      const onRight = event.offsetX > plot.element.clientWidth / 2;
      tip.style.left = `${event.offsetX + (onRight ? -tip.offsetWidth - 14 : 14)}px`;
      tip.style.top = `${event.offsetY + 14}px`;
    }
  });
  plot.element.addEventListener('mouseleave', () => tip.toggleAttribute('hidden', true));
  plot.element.addEventListener('click', (event) => {
    const point = pointedAt(event);
    if (point) {
      onPick?.(point.band);
    }
  });

  return {
    element: h('figure', { class: 'heat' }, plot.element, tip, legend()),
    /** @param {Heat} next */
    update(next) {
      heat = next;
      plot.redraw();
    },
  };
}

/**
 * @param {Heat} heat
 * @param {Band} band
 * @param {number} column
 */
function explain(heat, band, column) {
  const cell = band.cells.find((candidate) => candidate.column === column);
  const time = new Date(heat.start + column * heat.step);
  const lines = [
    time.toLocaleString([], heat.utc ? { timeZone: 'UTC', timeZoneName: 'short' } : {}),
    cell ? `${percent(cell.share)} of its budget` : 'Idle',
  ];
  if (cell?.throttled) {
    lines.push(`${percent(cell.throttled)} of requests throttled`);
  }
  return tooltipContent(`Physical partition ${band.id}`, lines);
}

function legend() {
  return h(
    'figcaption',
    { class: 'row muted' },
    h('span', {}, 'Share of budget: 0%'),
    h('span', { class: 'ramp' }),
    h('span', {}, '100%'),
    h('span', { class: 'ramp hatched' }),
    h('span', {}, 'Throttled'),
  );
}

/**
 * @param {Heat} heat
 * @param {Theme} theme
 * @param {{width: number, height: number}} size
 * @returns {import('../vendor/echarts.js').EChartsOption}
 */
function describe(heat, theme, size) {
  const picture = {
    type: /** @type {const} */ ('image'),
    style: {
      image: paintCells(heat, theme, size.width, size.height),
      x: MARGIN.left,
      y: MARGIN.top,
      ...size,
    },
  };
  const children = [picture, ...bandLabels(heat, theme, size)];
  return {
    useUTC: heat.utc,
    grid: MARGIN,
    xAxis: {
      ...axisStyle(theme),
      type: 'time',
      min: heat.start,
      max: heat.start + heat.columns * heat.step,
      splitLine: { show: false },
      axisLabel: { color: theme.muted, hideOverlap: true, formatter: timeLabels(heat) },
    },
    yAxis: { type: 'value', show: false, min: 0, max: 1 },
    series: {
      type: 'custom',
      silent: true,
      data: [[heat.start, 0]],
      renderItem: () => ({ type: 'group', $mergeChildren: false, children }),
      markLine: {
        silent: true,
        symbol: 'none',
        lineStyle: { color: theme.text, type: 'dashed' },
        label: { color: theme.text, fontSize: 11, formatter: '{b}' },
        data: heat.marks.map(({ time, label }) => ({ xAxis: time, name: label })),
      },
    },
  };
}

/** @param {Heat} heat */
function timeLabels({ step, columns }) {
  const minutes = (step * columns) / 60_000;
  if (minutes > 24 * 60) {
    return '{MMM} {d} {HH}:{mm}';
  }
  return minutes > 10 ? '{HH}:{mm}' : '{HH}:{mm}:{ss}';
}

/**
 * The ids of the live partitions down the left side, as many as fit, and their notes on the right.
 *
 * @param {Heat} heat
 * @param {Theme} theme
 * @param {{width: number, height: number}} size
 */
function bandLabels(heat, theme, size) {
  /** @type {(words: string, x: number, y: number, style: object) => {type: 'text', style: object}} */
  const text = (words, x, y, style) => ({
    type: 'text',
    style: {
      text: words,
      x,
      y,
      align: 'right',
      verticalAlign: 'middle',
      fontFamily: theme.font,
      fontSize: 12,
      ...style,
    },
  });
  const noteStyle = {
    fill: theme.text,
    backgroundColor: theme.surface,
    padding: [4, 8],
    borderRadius: 4,
    fontWeight: 600,
  };
  const labels = [];
  let lastLabel = -Infinity;
  let lastNote = -Infinity;
  for (const band of heat.bands.filter(({ until }) => until === undefined)) {
    const y = MARGIN.top + ((band.from + band.to) / 2) * size.height;
    if (y - lastLabel >= MIN_LABEL_GAP_PIXELS) {
      labels.push(text(band.id, MARGIN.left - 10, y, { fill: theme.muted }));
      lastLabel = y;
    }
    if (band.note && y - lastNote >= 1.6 * MIN_LABEL_GAP_PIXELS) {
      labels.push(text(band.note, MARGIN.left + size.width - 10, y, noteStyle));
      lastNote = y;
    }
  }
  return labels;
}
