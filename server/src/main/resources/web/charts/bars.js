/** Bars for one or more series over the same categories, with an optional limit line. */

import { axisStyle, chart, tooltipContent } from './chart.js';

/** @import { Theme } from '../ui/theme.js' */

/**
 * @typedef {object} Bars
 * @property {string} label what the chart shows
 * @property {string[]} categories
 * @property {{name: string, values: number[]}[]} series
 * @property {(value: number) => string} format
 * @property {{value: number, label: string}} [limit]
 * @property {boolean} [horizontal]
 */

const UPRIGHT_HEIGHT = 220;
const BAR_HEIGHT = 16;

/** @param {Bars} model */
export function bars(model) {
  const { categories, series, format, limit, horizontal } = model;
  const rowsHeight = categories.length * (series.length * BAR_HEIGHT + 14) + 70;
  const greatest = Math.max(0, ...series.flatMap(({ values }) => values));

  return chart(model.label, horizontal ? rowsHeight : UPRIGHT_HEIGHT, (theme) => {
    const names = {
      ...axisStyle(theme),
      type: /** @type {const} */ ('category'),
      data: categories,
      inverse: horizontal,
      axisLabel: { color: theme.text, width: 220, overflow: /** @type {const} */ ('truncate') },
    };
    const figures = {
      ...axisStyle(theme),
      type: /** @type {const} */ ('value'),
      ...(limit && limit.value > greatest && { max: limit.value, interval: limit.value / 4 }),
      splitNumber: 3,
      axisLabel: { color: theme.muted, formatter: format, hideOverlap: true },
    };
    return {
      grid: { left: 8, right: 40, top: 32, bottom: 12, containLabel: true },
      legend: { show: series.length > 1, left: 0, textStyle: { color: theme.muted } },
      xAxis: horizontal ? figures : names,
      yAxis: horizontal ? names : figures,
      tooltip: {
        trigger: 'axis',
        axisPointer: { type: 'shadow' },
        padding: 0,
        borderWidth: 0,
        confine: true,
        formatter: (points) => {
          const index = [points].flat()[0].dataIndex;
          const lines = series.map(({ name, values }) => `${name}: ${format(values[index])}`);
          return tooltipContent(categories[index], lines);
        },
      },
      series: series.map(({ name, values }, index) => ({
        type: 'bar',
        name,
        data: values,
        barMaxWidth: horizontal ? BAR_HEIGHT : 40,
        itemStyle: { borderRadius: 2 },
        markLine: index === 0 ? limitLine(model, theme) : undefined,
      })),
    };
  }).element;
}

/**
 * @param {Bars} model
 * @param {Theme} theme
 */
function limitLine({ limit, horizontal }, theme) {
  return (
    limit && {
      silent: true,
      symbol: 'none',
      lineStyle: { color: theme.bad },
      label: {
        formatter: () => limit.label,
        color: theme.bad,
        position: /** @type {'start' | 'insideEndTop'} */ (horizontal ? 'start' : 'insideEndTop'),
      },
      data: [horizontal ? { xAxis: limit.value } : { yAxis: limit.value }],
    }
  );
}
