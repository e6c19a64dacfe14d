/**
 * Paints a heat map's cells into one picture. Two hundred partitions make tens of thousands of
 * cells, which is too many for ECharts to keep as shapes and redraw every second.
 */

import { color } from '../vendor/echarts.js';

/** @import { Theme } from '../ui/theme.js' */
/** @import { Heat } from './heatmap.js' */

const SHADES = 64;
const HATCH_PIXELS = 7;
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
  for (const band of heat.bands) {
    const top = y(band.from);
    const tall = Math.max(1, y(band.to) - top);
    for (const cell of band.cells) {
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
