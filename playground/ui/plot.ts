import { element } from "./dom.ts";

const WIDTH = 360;
const HEIGHT = 68;
const LINE_WIDTH = 3;

/** Adds a scrolling plot from 0 to `top`, or to the highest value on show. Returns the function that feeds it. */
export function addPlot(parent: HTMLElement, { top = 1, samples = 60 } = {}): (value: number) => void {
  const canvas = parent.appendChild(element("canvas", { className: "plot", width: WIDTH, height: HEIGHT }));
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const values = new Array<number>(samples).fill(0);
  const { color } = getComputedStyle(canvas);
  Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: LINE_WIDTH, lineJoin: "round" });

  return (value) => {
    values.shift();
    values.push(value);
    const pixelsPerUnit = (HEIGHT - 2 * LINE_WIDTH) / Math.max(top, ...values);
    context.clearRect(0, 0, WIDTH, HEIGHT);
    context.beginPath();
    for (const [index, sample] of values.entries()) {
      context.lineTo((index * WIDTH) / (samples - 1), HEIGHT - LINE_WIDTH - sample * pixelsPerUnit);
    }
    context.globalAlpha = 1;
    context.stroke();
    context.lineTo(WIDTH, HEIGHT);
    context.lineTo(0, HEIGHT);
    context.globalAlpha = 0.2;
    context.fill();
  };
}
