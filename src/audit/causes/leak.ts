// Tells what kind of opening a leak is, and measures it.

import { dot, flatDistance, lerpVec3, subtractVec3, vec3 } from "../../base/vector.ts";
import type { Vec3 } from "../../index.ts";
import { cutWalls } from "../../level/survey/section.ts";
import type { Arrival } from "../bots/attempt.ts";
import { type Bot, lookDown } from "../bots/bot.ts";
import { castRay } from "../bots/upright.ts";
import type { Explanation } from "../findings/finding.ts";
import type { Survey } from "../findings/floors.ts";
import { boxRound, findCentral, measureSpan, middleOf, raise, towards } from "../points.ts";
import { findLeastWidth, findSupport, measureFree, WAYS } from "./gauges.ts";
import { formatMetres, toSize } from "./measures.ts";
import { measureClimb } from "./reach.ts";

type Fall = Required<Arrival>;

/** Metres. A wider opening between two walls is a missing wall. */
const MAX_GAP = 4;
const GAP_STRIDE = 0.1;
/** Metres from a brink within which the floor that a wall stands on is looked for. */
const FOOT_REACH = 1.2;
/** Two walls are on opposite sides of a point if the cosine of the angle between them is below this. */
const OPPOSITE = -0.7;
/** The most that the normal of a wall points up or down. */
const UPRIGHT = 0.5;
const LOOKS = 100;
/** Metres to which the edge of a hole is found. */
const FINE = 0.005;
/** How many of a leak's falls are measured, where one might not be like the rest. */
const SAMPLES = 9;

function moveAlong(from: Vec3, way: Vec3, metres: number): Vec3 {
  return vec3(from.x + way.x * metres, from.y, from.z + way.z * metres);
}

function findMedian(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

function sample(falls: readonly Fall[]): Fall[] {
  return falls.filter((_, i) => i % Math.ceil(falls.length / SAMPLES) === 0);
}

/** Metres along a way from a point over the void to the first floor or wall, or Infinity. */
function measureVoid(bot: Bot, from: Vec3, way: Vec3, maxDistance: number): number {
  const { radius, height } = bot.settings;
  const wall = measureFree(bot, raise(from, radius), way, maxDistance);
  const hasFloor = (metres: number): boolean => !!lookDown(bot, moveAlong(from, way, metres), height);
  for (let metres = 0; metres < Math.min(wall, maxDistance); metres += maxDistance / LOOKS) {
    if (!hasFloor(metres)) continue;
    while (metres > 0 && hasFloor(metres - FINE)) metres -= FINE;
    return metres - FINE / 2;
  }
  return wall;
}

/** The width of the void that the falls go into, or Infinity unless floor or wall closes it in on every side. */
function measureHole(bot: Bot, falls: readonly Fall[], maxDistance: number): number {
  const measureAt = (point: Vec3): number => {
    const reaches = WAYS.map((way) => measureVoid(bot, point, way, maxDistance));
    return reaches.includes(Infinity) ? Infinity : findLeastWidth(reaches);
  };
  const widths = sample(falls)
    .map(({ position, move }) => towards(position, move.from, -bot.settings.radius))
    .filter((point) => !lookDown(bot, point))
    .map(measureAt);
  // The rim of an island may curl round a bay, which is closed in when seen from its middle alone.
  if (findMedian(widths) === Infinity) return Infinity;
  const middle = { ...middleOf(boxRound(falls)), y: findCentral(falls).position.y };
  if (!lookDown(bot, middle)) return measureAt(middle);
  // A ring or an L has floor at its middle.
  return widths.length > 0 && Math.max(...widths) <= MAX_GAP ? findMedian(widths) : Infinity;
}

/** The offsets from a point to the nearest point of each wall that is near. */
function listOffsets(walls: readonly number[], point: Vec3): Vec3[] {
  const offsets: Vec3[] = [];
  for (let at = 0; at < walls.length; at += 4) {
    const [start, end] = [at, at + 2].map((i) => vec3(walls[i] - point.x, 0, walls[i + 1] - point.z));
    const along = subtractVec3(vec3(), end, start);
    const nearest = lerpVec3(start, start, end, Math.min(1, Math.max(0, -dot(start, along) / dot(along, along) || 0)));
    if (dot(nearest, nearest) < MAX_GAP * MAX_GAP) offsets.push(nearest);
  }
  return offsets.sort((a, b) => dot(a, a) - dot(b, b));
}

/** The width of the narrowest opening between two walls on the way to a fall, or Infinity. */
function measureOpening(bot: Bot, { soup }: Survey, { position, move }: Fall): number {
  const { settings, spacing } = bot;
  const walls = cutWalls(soup, position.y + settings.height / 2);
  let width = Infinity;
  // Behind a ledge on the outside of a building are the walls of a room, which the bot did not come through.
  const inward = subtractVec3(vec3(), towards(position, move.from, 1), position);
  const free =
    dot(inward, inward) > 0 ? measureFree(bot, raise(position, settings.height / 2), inward, 2 * spacing) : 0;
  for (let back = 0; back <= Math.min(2 * spacing, free); back += GAP_STRIDE) {
    const [nearest, ...others] = listOffsets(walls, towards(position, move.from, back));
    const across = others.find((it) => dot(it, nearest) < OPPOSITE * Math.sqrt(dot(it, it) * dot(nearest, nearest)));
    if (across && flatDistance(across, nearest) > settings.radius)
      width = Math.min(width, flatDistance(across, nearest));
  }
  return width;
}

/** Whether a level line meets an upright face. */
function meetsWall({ world, settings }: Bot, from: Vec3, way: Vec3, maxDistance: number): boolean {
  const hit = castRay(world, from, way, { maxDistance, layers: settings.collidesWith });
  return !!hit && Math.abs(hit.normal.y) < UPRIGHT;
}

/** Metres from the top of a wall down to the floor on one side of it. It is 0 unless the void is on the other. */
function measureWall(bot: Bot, top: Vec3, way: Vec3): number {
  const { radius, stepHeight } = bot.settings;
  if (measureFree(bot, raise(top, radius), way, FOOT_REACH) < Infinity) return 0;
  const foot = lookDown(bot, moveAlong(top, way, FOOT_REACH))?.point;
  if (!foot || top.y - foot.y <= stepHeight || lookDown(bot, moveAlong(top, way, -FOOT_REACH))) return 0;
  // A balcony has floor below it too, and a slope has floor lower down, but neither has a face that rises from it.
  const isSolid = [stepHeight, (top.y - foot.y) / 2].every((metres) =>
    meetsWall(bot, raise(foot, metres), vec3(-way.x, 0, -way.z), FOOT_REACH + radius),
  );
  return isSolid ? top.y - foot.y : 0;
}

/** The height of the wall or sill that a bot got over to fall, or 0. */
function measureSill(bot: Bot, { position, move }: Fall): number {
  const { stepHeight, radius } = bot.settings;
  const top = findSupport(bot, position);
  const heights = WAYS.map((way) => measureWall(bot, top, way)).filter(Boolean);
  if (heights.length > 0) return findMedian(heights);
  // A wall with no thickness has no top to have stood on. From a lower floor, the face ahead is only a step.
  if (Math.abs(move.from.y - position.y) > stepHeight) return 0;
  const way = subtractVec3(vec3(), towards(move.from, position, 1), move.from);
  const maxDistance = flatDistance(move.from, position) + radius;
  const reach = measureClimb(bot) + stepHeight;
  let height = stepHeight;
  while (dot(way, way) > 0 && height < reach && meetsWall(bot, raise(move.from, height), way, maxDistance))
    height += GAP_STRIDE;
  return height > stepHeight && height < reach ? height : 0;
}

/** `sill` is the height of the wall that is there, or 0. `span` is in metres. */
function explainEdge(bot: Bot, sill: number, span: number): Explanation {
  const { stepHeight, radius } = bot.settings;
  const climb = measureClimb(bot);
  const safe = `${formatMetres(Math.ceil(10 * (climb + stepHeight + radius)) / 10)} above anything near that a player can stand on`;
  const doubt = bot.stunts.length > 0 ? " Some moves go higher by a wall or a rope, so check again." : "";
  const size = toSize("span", span);
  if (sill === 0) {
    const cause = `A wall is missing: the floor ends with nothing beyond it, along an edge that spans about ${formatMetres(span)}.`;
    const remedy = `Add a wall along the edge, to ${safe}. It may be invisible.${doubt}`;
    return { reason: "missingWall", cause, size, remedy };
  }
  const cause =
    sill <= climb + stepHeight
      ? `The wall at the edge is only ${formatMetres(sill)} high, so a player can get over it.`
      : `The wall at the edge is ${formatMetres(sill)} high, but a player can get on to its top from somewhere higher than its foot.`;
  return { reason: "lowWall", cause, size, remedy: `Raise it, or add an invisible wall, to ${safe}.${doubt}` };
}

export function explainLeak(bot: Bot, survey: Survey, falls: readonly Fall[]): Explanation {
  const { spacing, settings } = bot;
  const fall = findCentral(falls);
  const span = Math.max(measureSpan(falls), spacing);
  if (fall.move.legs[0].gait === "wait") {
    const remedy = "Move the spawn over a floor, or add one under it.";
    return { reason: "noFloor", cause: "There is no floor under this spawn.", size: toSize("width", spacing), remedy };
  }
  const hole = measureHole(bot, falls, span + spacing);
  if (hole < Infinity) {
    const cause = `A hole in the floor, ${formatMetres(hole)} across, has nothing under it.`;
    return { reason: "hole", cause, size: toSize("width", hole), remedy: "Fill the hole, or put a floor under it." };
  }
  const gap = measureOpening(bot, survey, fall);
  const sill = findMedian(sample(falls).map((it) => measureSill(bot, it)));
  // Falls give a span only to within a body's width at each end. The walls there give it exactly.
  if (gap > MAX_GAP || span > gap + MAX_GAP)
    return explainEdge(bot, sill, Math.abs(gap - span) < 2 * spacing ? gap : Math.round(span));
  const raised = sill > 0 ? ` and ${formatMetres(sill)} above the floor` : "";
  const cause = `A gap between walls, ${formatMetres(gap)} wide${raised}, has no floor beyond it.`;
  const remedy = `Close the gap, or make it narrower than the character's ${formatMetres(2 * settings.radius)}.`;
  return { reason: "gap", cause, size: toSize("width", gap), remedy };
}
