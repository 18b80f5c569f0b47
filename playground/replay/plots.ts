// One character's height, speed, support and cell along a whole capture.
import type { Capture, CharacterSample } from "surefoot/replay";

export const LANES = ["Height", "Speed", "Support", "Cell"];
export const PLOT_WIDTH = 1600;
export const LANE_HEIGHT = 52;

const MARGIN = 6;
const LINE_COLOR = "#ff9466";
const SUPPORT_COLORS = { ground: "#5fbf7f", steep: "#e8c252", air: "#6aa9e8" };
const OUTDOOR_COLOR = "#46586e";
/** Degrees of hue from one cell to the next, which keeps neighbours apart. */
const HUE_STRIDE = 137;
/** The least that a lane spans, so that rounding does not fill it. */
const MIN_SPAN = 0.5;

interface Plot {
  readonly context: CanvasRenderingContext2D;
  readonly samples: readonly CharacterSample[];
  toX(tick: number): number;
}

function drawCurve({ context, samples, toX }: Plot, lane: number, read: (sample: CharacterSample) => number): void {
  const low = samples.reduce((least, sample) => Math.min(least, read(sample)), Infinity);
  const span = samples.reduce((most, sample) => Math.max(most, read(sample) - low), MIN_SPAN);
  context.beginPath();
  for (const sample of samples) {
    const rise = ((read(sample) - low) / span) * (LANE_HEIGHT - 2 * MARGIN);
    context.lineTo(toX(sample.tick), (lane + 1) * LANE_HEIGHT - MARGIN - rise);
  }
  context.stroke();
}

function drawBands(
  { context, samples, toX }: Plot,
  lane: number,
  readColor: (sample: CharacterSample) => string,
): void {
  for (const sample of samples) {
    const left = Math.floor(toX(sample.tick));
    context.fillStyle = readColor(sample);
    context.fillRect(
      left,
      lane * LANE_HEIGHT + 2 * MARGIN,
      Math.ceil(toX(sample.tick + 1)) - left,
      LANE_HEIGHT - 4 * MARGIN,
    );
  }
}

export function drawPlots(
  canvas: HTMLCanvasElement,
  { firstTick, lastTick }: Capture,
  samples: CharacterSample[],
): void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const toX = (tick: number): number => ((tick - firstTick) * PLOT_WIDTH) / Math.max(1, lastTick - firstTick);
  const plot = { context, samples, toX };
  const cells = [...new Set(samples.map(({ cell }) => cell))];
  context.clearRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { strokeStyle: LINE_COLOR, lineWidth: 3, lineJoin: "round" });
  drawCurve(plot, 0, ({ position }) => position.y);
  drawCurve(plot, 1, ({ speed }) => speed);
  drawBands(plot, 2, ({ support }) => SUPPORT_COLORS[support]);
  drawBands(plot, 3, ({ cell }) =>
    cell === null ? OUTDOOR_COLOR : `hsl(${cells.indexOf(cell) * HUE_STRIDE} 55% 65%)`,
  );
}
