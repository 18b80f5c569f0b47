// The report's drawings, as SVG in metres.

import { emptyBox, growBox, padBox, type Vec3, vec3 } from "../../base/vector.ts";
import type { Box } from "../../index.ts";
import type { Finding } from "../findings/finding.ts";
import { isInBox } from "../points.ts";
import { type CloseUp, toSideView } from "./close-up.ts";
import { escapeHtml, tintOf } from "./html.ts";
import { type Floor, findNearestStorey, findStorey, type Plan, type Storey, type Strip } from "./plan.ts";

/** Shares of a picture's longer side. */
const PLAN_MARK = 0.014;
const CLOSE_MARK = 0.04;
const MARGIN = 0.06;
const SCALE_BAR = 0.3;
/** A little overlap, or seams would show. */
const OVERLAP = 1.06;

function short(metres: number): number {
  return Number(metres.toFixed(2));
}

function measureSide({ min, max }: Box): number {
  return Math.max(max.x - min.x, max.z - min.z);
}

function drawLines(ends: readonly number[]): string {
  const pieces = new Set<string>();
  for (let at = 0; at < ends.length; at += 4) {
    const [x, z, toX, toZ] = ends.slice(at, at + 4).map(short);
    pieces.add(`M${x} ${z}L${toX} ${toZ}`);
  }
  return `<path class="walls" d="${[...pieces].join("")}"/>`;
}

function drawFloors(plan: Plan, shows: (strip: Strip) => boolean): string {
  const draw = (name: string, { size, strips }: Floor): string => {
    const path = strips.filter(shows).map(({ x, z, length }) => `M${short(x)} ${short(z)}h${short(length) || 0.001}`);
    return `<path class="${name}" stroke-width="${short(size * OVERLAP)}" d="${path.join("")}"/>`;
  };
  return draw("missed", plan.missed) + draw("reached", plan.reached);
}

function drawExtent(points: readonly Vec3[], size: number): string {
  const path = points.map(({ x, z }) => `M${short(x)} ${short(z)}h.001`).join("");
  return path && `<path class="extent" stroke-width="${short(size)}" d="${path}"/>`;
}

function drawLabel({ x, z }: Vec3, text: string | number, size: number, name: string): string {
  return `<text class="${name}" transform="translate(${short(x)} ${short(z)}) scale(${size / 10})">${text}</text>`;
}

function drawPin(at: Vec3, number: number, size: number): string {
  return `<circle cx="${short(at.x)}" cy="${short(at.z)}" r="${size}"/>${drawLabel(at, number, size, "number")}`;
}

function drawSpawn({ x, z }: Vec3, size: number): string {
  const diamond = `<path class="spawn" d="M${short(x - size)} ${short(z)}l${size} ${size} ${size} ${-size} ${-size} ${-size}z"/>`;
  return diamond + drawLabel(vec3(x, 0, z - 1.8 * size), "spawn", size, "label");
}

/** A picture with a bar of 1, 2 or 5 times a power of ten metres in its corner. */
function drawFrame(box: Box, label: string, size: number, content: string): string {
  const { min, max } = box;
  const most = SCALE_BAR * (max.x - min.x);
  const power = 10 ** Math.floor(Math.log10(most));
  const bar = short(([5, 2].find((times) => times * power <= most) ?? 1) * power);
  const [x, z] = [min.x + 2 * size, max.z - size];
  const scale = `<path class="scale" d="M${short(x)} ${short(z)}h${bar}"/>${drawLabel(vec3(x + bar / 2, 0, z - size), `${bar} m`, size, "label")}`;
  const view = [min.x, min.z, max.x - min.x, max.z - min.z].map(short).join(" ");
  return `<svg viewBox="${view}" role="img" aria-label="${label}">${content}${scale}</svg>`;
}

/** Round what was reached or found, so that a far-off backdrop does not shrink the plans. */
export function framePlans({ spawns, reached, closeUps }: Plan): Box {
  const box = emptyBox();
  for (const point of [...spawns, ...Object.values(closeUps).map(({ position }) => position)]) growBox(box, point);
  for (const strip of reached.strips) for (const x of [strip.x, strip.x + strip.length]) growBox(box, { ...strip, x });
  return padBox(box, box, 2 * reached.size + MARGIN * measureSide(box));
}

function drawSpawns(plan: Plan, storey: Storey, size: number): string {
  const draw = (spawn: Vec3): string =>
    `<g${findStorey(plan, spawn.y) === storey ? "" : ' opacity=".4"'}>${drawSpawn(spawn, size)}</g>`;
  return plan.spawns.map(draw).join("");
}

/** The floors of all storeys, which each plan shows faintly so that one can tell where in the level it is. */
export function defineOutline(plan: Plan): string {
  return `<svg style="display:none"><g id="outline" opacity=".35">${drawFloors(plan, () => true)}</g></svg>`;
}

export function drawStorey(plan: Plan, findings: readonly Finding[], storey: Storey, box: Box): string {
  const size = short(PLAN_MARK * measureSide(box));
  const isHere = ({ y }: Vec3): boolean => findNearestStorey(plan.storeys, y) === storey;
  const marks = findings.map((finding, i) => {
    const { position, extent } = plan.closeUps[finding.id];
    const isPinned = !finding.flag && findStorey(plan, position.y) === storey;
    const title = `<title>${escapeHtml(finding.message)}</title>`;
    const dots = drawExtent(extent.filter(isHere), plan.reached.size);
    return {
      dots: dots && `<g class="${tintOf(finding)}">${dots}</g>`,
      pin: isPinned
        ? `<a id="pin-${i + 1}" href="#finding-${i + 1}" class="${tintOf(finding)}">${title}${drawPin(position, i + 1, size)}</a>`
        : "",
    };
  });
  const ground = `<g id="ground-${plan.storeys.indexOf(storey)}"><use href="#outline"/>${drawFloors(plan, isHere)}${drawLines(storey.walls)}</g>`;
  const [dots, pins] = [marks.map(({ dots }) => dots), marks.map(({ pin }) => pin).reverse()];
  return drawFrame(
    box,
    `Plan of the storey at ${storey.height} m`,
    size,
    [ground, ...dots, drawSpawns(plan, storey, size), ...pins].join(""),
  );
}

/** A small copy of a storey's plan, with one pin. */
export function drawLocator(plan: Plan, storey: Storey, box: Box, { position }: CloseUp, number: number): string {
  const size = short(CLOSE_MARK * measureSide(box));
  const content = `<use href="#ground-${plan.storeys.indexOf(storey)}"/>${drawSpawns(plan, storey, size)}${drawPin(position, number, size)}`;
  return drawFrame(padBox(emptyBox(), box, size), "Where it is", size, content);
}

function drawPath(points: readonly Vec3[]): string {
  return `<polyline points="${points.map(({ x, z }) => `${short(x)},${short(z)}`).join(" ")}"/>`;
}

export function drawFromAbove(
  plan: Plan,
  { middle, reach, walls, path, from, extent }: CloseUp,
  number: number,
): string {
  const box = padBox(emptyBox(), { min: middle, max: middle }, reach);
  const size = short(2 * CLOSE_MARK * reach);
  const isLevel = ({ y }: Vec3): boolean => Math.min(Math.abs(y - middle.y), Math.abs(y - from.y)) < plan.body.height;
  const shows = (strip: Strip): boolean =>
    isLevel(strip) &&
    isInBox(
      box,
      vec3(Math.min(Math.max(middle.x, strip.x), strip.x + strip.length), strip.y, strip.z),
      plan.missed.size,
    );
  const content = [
    drawFloors(plan, shows),
    drawExtent(
      extent.filter((point) => isInBox(box, point, 0)),
      plan.reached.size,
    ),
    drawLines(walls),
    `<circle class="body" cx="${short(from.x)}" cy="${short(from.z)}" r="${plan.body.radius}"/>`,
    drawPath(path),
    drawPin(middle, number, size),
  ];
  return drawFrame(box, "The place from above", size, content.join(""));
}

export function drawFromSide({ body: { radius, height } }: Plan, closeUp: CloseUp, number: number): string {
  const { reach, section, path, from } = closeUp;
  const size = short(2 * CLOSE_MARK * reach);
  const feet = toSideView(closeUp, from);
  const body = `<rect class="body" x="${short(feet.x - radius)}" y="${short(feet.z - height)}" width="${2 * radius}" height="${height}" rx="${radius}"/>`;
  const content =
    drawLines(section) +
    body +
    drawPath(path.map((point) => toSideView(closeUp, point))) +
    drawPin(vec3(), number, size);
  return drawFrame(padBox(emptyBox(), { min: vec3(), max: vec3() }, reach), "The place from the side", size, content);
}
