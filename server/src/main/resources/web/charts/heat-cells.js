/**
 * Paints a heat map's cells into one picture. Two hundred partitions make tens of thousands of
 * cells, which is too many for ECharts to keep as shapes and redraw every second.
 */

import { color } from '../vendor/echarts.js';

/** @import { Theme } from '../ui/theme.js' */
/** @import { Heat } from './heatmap.js' */

const SHADES = 64;
const HATCH_PIXELS = 7;
const HOT_SHARE = 0.9;
const MIN_HOT_PIXELS = 5;
const MIN_RULED_BAND_PIXELS = 6;

/**
 * @param {Heat} heat
 * @param {Theme} theme
 * @param {number} width in CSS pixels
 * @param {number} height
 */
export function paintCells(heat, theme, width, height) {
  const { canvas, pen } = newCanvas(width * devicePixelRatio, height * devicePixelRatio);
  const x = (/** @type {number} */ column) => Math.round((column / heat.columns) * canvas.width);
  const y = (/** @type {number} */ place) => Math.round(place * canvas.height);
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) =>
    color.lerp(shade / SHADES, theme.heat),
  );
  const hatch = hatching(pen, theme);

  pen.fillStyle = shades[0];
  pen.fillRect(0, 0, canvas.width, canvas.height);
  // Hot cells go last and have a least height, so that one partition in hundreds still shows.
  for (const hot of [false, true]) {
    for (const band of heat.bands) {
      const natural = y(band.to) - y(band.from);
      const tall = Math.max(natural, hot ? Math.round(MIN_HOT_PIXELS * devicePixelRatio) : 1);
      const top = y(band.from) - Math.floor((tall - natural) / 2);
      for (const cell of band.cells.filter((each) => isHot(each) === hot)) {
        const left = x(cell.column);
        const wide = Math.max(1, x(cell.column + 1) - left);
        // Any use at all differs from none.
        pen.fillStyle = shades[Math.min(SHADES, Math.ceil(cell.share * SHADES))];
        pen.fillRect(left, top, wide, tall);
        if (cell.throttled > 0 && hatch) {
          pen.fillStyle = hatch;
          pen.fillRect(left, top, wide, tall);
        }
      }
    }
  }
  pen.fillStyle = theme.surface;
  for (const band of heat.bands) {
    if (band.from > 0 && y(band.to) - y(band.from) >= MIN_RULED_BAND_PIXELS) {
      const left = x(band.since ?? 0);
      const thickness = heat.bands.length > 16 ? 1 : 2;
      pen.fillRect(left, y(band.from) - 1, x(band.until ?? heat.columns) - left, thickness);
    }
  }
  return canvas;
}

/** @param {import('./heatmap.js').Cell} cell */
function isHot({ share, throttled }) {
  return share >= HOT_SHARE || throttled > 0;
}

/**
 * Stripes, so that throttling does not depend on telling colours apart.
 *
 * @param {CanvasRenderingContext2D} target
 * @param {Theme} theme
 */
function hatching(target, theme) {
  const size = Math.round(HATCH_PIXELS * devicePixelRatio);
  const { canvas, pen } = newCanvas(size, size);
  pen.strokeStyle = theme.surface;
  pen.globalAlpha = 0.6;
  pen.lineWidth = 1.2 * devicePixelRatio;
  for (const offset of [-size, 0, size]) {
    pen.moveTo(offset, size);
    pen.lineTo(offset + size, 0);
  }
  pen.stroke();
  return target.createPattern(canvas, 'repeat');
}

/**
 * @param {number} width
 * @param {number} height
 */
function newCanvas(width, height) {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return { canvas, pen: /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')) };
}
