// The report's drawings of a tile map, as SVG in tiles.
import { CONVEYOR, flowOf, HEADINGS, type Heading, LEDGE, reverseOf } from "../../../grid/directions.ts";
import { type Rectangle, type Tile, TileFlag } from "../../../grid/maps/map.ts";
import { GROUNDS, type Raster, WARP_FLAG } from "./plan.ts";

export const COLOURS = {
  reached: "#b5e0c4",
  "not reached": "#d3d6dc",
  trapped: "#f5b5b0",
  walls: "#46515e",
  ice: "#4dabf7",
  ledge: "#d9730d",
  conveyor: "#1d2630",
  "spawn and warp": "#6741d9",
};

const FILLS = {
  wall: COLOURS.walls,
  missed: COLOURS["not reached"],
  reached: COLOURS.reached,
  trapped: COLOURS.trapped,
};

function fill(colour: string, path: string): string {
  return path && `<path style="fill:${colour}" d="${path}"/>`;
}

/** One rectangle for each run along a row. */
function traceGround({ x, y, stride, columns, grounds }: Raster, ground: number): string {
  let path = "";
  for (let at = 0; at < grounds.length; at++) {
    if (grounds[at] !== ground) continue;
    const first = at;
    while ((at + 1) % columns !== 0 && grounds[at + 1] === ground) at++;
    const length = (at - first + 1) * stride;
    path += `M${x + stride * (first % columns)} ${y + stride * Math.floor(first / columns)}h${length}v${stride}h${-length}z`;
  }
  return path;
}

/** The shapes below start from a tile's middle. */
function traceArrow({ x, y }: Heading): string {
  return `m${0.3 * x} ${0.3 * y}l${-0.5 * x - 0.25 * y} ${-0.5 * y - 0.25 * x} ${0.5 * y} ${0.5 * x}z`;
}

function traceSide({ x, y }: Heading): string {
  return x === 0 ? `m-.5 ${0.5 * y}h1v${-0.16 * y}h-1z` : `m${0.5 * x} -.5v1h${-0.16 * x}v-1z`;
}

function listSigns(flags: number): [colour: string, shape: string][] {
  const closed = HEADINGS.slice(0, 4).filter((way) => flags & (way.exit | reverseOf(way).entry));
  const signs = closed.map((way): [string, string] => [COLOURS.walls, traceSide(way)]);
  const flow = flags & (LEDGE | CONVEYOR) ? flowOf(flags) : undefined;
  if (flags & TileFlag.ice) signs.push([COLOURS.ice, "m0 -.25l.25 .25 -.25 .25 -.25 -.25z"]);
  if (flow) signs.push([flags & LEDGE ? COLOURS.ledge : COLOURS.conveyor, traceArrow(flow)]);
  if (flags & WARP_FLAG) signs.push([COLOURS["spawn and warp"], "m-.3 -.3h.6v.6h-.6z"]);
  return signs;
}

export function drawRaster(raster: Raster): string {
  const { x, y, columns, stride, flags } = raster;
  const grounds = GROUNDS.map((name, i) => (name === "nothing" ? "" : fill(FILLS[name], traceGround(raster, i))));
  const signs = new Map<string, string>();
  flags.forEach((bits, at) => {
    if (bits === 0 || stride > 1) return;
    const middle = `M${x + (at % columns) + 0.5} ${y + Math.floor(at / columns) + 0.5}`;
    for (const [colour, shape] of listSigns(bits)) signs.set(colour, (signs.get(colour) ?? "") + middle + shape);
  });
  return `<g shape-rendering="crispEdges">${grounds.join("")}</g>${[...signs].map((sign) => fill(...sign)).join("")}`;
}

function drawText(x: number, y: number, text: string | number, size: number, attributes: string): string {
  return `<text ${attributes} transform="translate(${x} ${y}) scale(${size / 10})">${text}</text>`;
}

export function drawPin({ x, y }: Tile, number: number, size: number): string {
  return `<circle cx="${x + 0.5}" cy="${y + 0.5}" r="${size}"/>${drawText(x + 0.5, y + 0.5, number, size, 'class="number"')}`;
}

export function drawSpawn({ x, y }: Tile, size: number): string {
  return `<path class="spawn" d="M${x + 0.5 - size} ${y + 0.5}l${size} ${size} ${size} ${-size} ${-size} ${-size}z"/>`;
}

export function drawWay(way: readonly Tile[]): string {
  return `<polyline points="${way.map(({ x, y }) => `${x + 0.5},${y + 0.5}`).join(" ")}"/>`;
}

/** Columns or rows to number: a few, at round values. */
function listTicks(first: number, length: number, side: number): number[] {
  const power = 10 ** Math.floor(Math.log10(Math.max(side / 4, 1)));
  const step = power * ([5, 2].find((times) => times * power <= side / 4) ?? 1);
  const start = Math.ceil(first / step) * step;
  return Array.from({ length: Math.ceil((first + length - start) / step) }, (_, i) => start + i * step);
}

/** A picture with its columns and rows numbered. `size` is that of its marks, in tiles. */
export function drawFrame({ x, y, width, height }: Rectangle, label: string, size: number, content: string): string {
  const side = Math.max(width, height);
  const indent = size * (1 + 0.8 * Math.max(`${y}`.length, `${y + height}`.length));
  const numbers = [
    ...listTicks(x, width, side).map((column) => drawText(column + 0.5, y - size, column, size, 'opacity=".6"')),
    ...listTicks(y, height, side).map((row) => drawText(x - indent / 2, row + 0.5, row, size, 'opacity=".6"')),
  ];
  const view = [x - indent, y - 2 * size, width + indent + size, height + 3 * size].join(" ");
  return `<svg viewBox="${view}" role="img" aria-label="${label}">${content}${numbers.join("")}</svg>`;
}
