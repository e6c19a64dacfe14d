/** An ECharts chart that follows its element's size and the theme, and ends with its element. */

import { h } from '../ui/dom.js';
import { currentTheme, themeEvents } from '../ui/theme.js';
import { init } from '../vendor/echarts.js';

/** @import { ECharts, EChartsOption } from '../vendor/echarts.js' */
/** @import { Theme } from '../ui/theme.js' */

/**
 * @param {string} label what the chart shows, for those who cannot see it
 * @param {number} height in pixels
 * @param {(theme: Theme) => EChartsOption} describe called for each drawing
 */
export function chart(label, height, describe) {
  const element = h('div', { class: 'chart', role: 'img', 'aria-label': label });
  element.style.height = `${height}px`;
  /** @type {ECharts | undefined} */
  let instance;

  function redraw() {
    const theme = currentTheme();
    const textStyle = { color: theme.muted, fontFamily: theme.font };
    instance?.setOption({ animation: false, color: theme.series, textStyle, ...describe(theme) });
  }

  new ResizeObserver(() => {
    if (!element.isConnected) {
      themeEvents.removeEventListener('change', redraw);
      instance?.dispose();
      instance = undefined;
    } else if (element.clientWidth > 0) {
      themeEvents.addEventListener('change', redraw);
      instance ??= init(element);
      instance.resize();
      redraw();
    }
  }).observe(element);

  return { element, redraw };
}

/**
 * Quiet axes.
 *
 * @param {Theme} theme
 */
export function axisStyle(theme) {
  return {
    axisLine: { lineStyle: { color: theme.line } },
    axisTick: { show: false },
    splitLine: { lineStyle: { color: theme.line } },
  };
}

/**
 * A tooltip's content. It is an element because ECharts would read a string as markup.
 *
 * @param {string} title
 * @param {string[]} lines
 */
export function tooltipContent(title, lines) {
  const rows = lines.map((line) => h('div', {}, line));
  return h('div', { class: 'tip' }, h('strong', {}, title), rows);
}
