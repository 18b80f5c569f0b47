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
import { formatMetres, toSize } from "./measures.ts";

type Fall = Required<Arrival>;

/** Metres. A wider opening between two walls is a missing wall. */
const MAX_GAP = 4;
const GAP_STRIDE = 0.1;
/** Metres from a brink within which the floor that a wall stands on is looked for. */
const FOOT_REACH = 1.2;
/** Two walls are on opposite sides of a point if the cosine of the angle between them is below this. */
const OPPOSITE = -0.7;
const LOOKS = 100;
const WAYS = Array.from({ length: 16 }, (_, i) => vec3(Math.cos((i * Math.PI) / 8), 0, Math.sin((i * Math.PI) / 8)));

function moveAlong(from: Vec3, way: Vec3, metres: number): Vec3 {
  return vec3(from.x + way.x * metres, from.y, from.z + way.z * metres);
}

/** The narrowest width of the void round a point, or null unless floor or wall closes it in on every side. */
function measureHole(bot: Bot, middle: Vec3, maxDistance: number): number | null {
  const { radius, height, collidesWith: layers } = bot.settings;
  if (lookDown(bot, middle)) return null;
  const reaches = WAYS.map((way) => {
    const wall = castRay(bot.world, raise(middle, radius), way, { maxDistance, layers })?.distance ?? Infinity;
    for (let metres = 0; metres < Math.min(wall, maxDistance); metres += maxDistance / LOOKS) {
      if (lookDown(bot, moveAlong(middle, way, metres), height)) return metres;
    }
    return wall;
  });
  if (reaches.includes(Infinity)) return null;
  return Math.min(...reaches.map((metres, i) => metres + reaches[(i + WAYS.length / 2) % WAYS.length]));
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
function measureOpening({ settings, spacing }: Bot, { soup }: Survey, { position, move }: Fall): number {
  const walls = cutWalls(soup, position.y + settings.height / 2);
  let width = Infinity;
  for (let back = 0; back <= 2 * spacing; back += GAP_STRIDE) {
    const [nearest, ...others] = listOffsets(walls, towards(position, move.from, back));
    const across = others.find((it) => dot(it, nearest) < OPPOSITE * Math.sqrt(dot(it, it) * dot(nearest, nearest)));
    if (across && flatDistance(across, nearest) > settings.radius)
      width = Math.min(width, flatDistance(across, nearest));
  }
  return width;
}

/** The height of the wall or sill that a bot got over to fall, or 0. */
function measureSill(bot: Bot, { position, move }: Fall): number {
  const { stepHeight, radius, collidesWith: layers } = bot.settings;
  const reach = bot.jumpHeight + stepHeight;
  const drops = WAYS.map((way) => {
    const floor = lookDown(bot, moveAlong(position, way, FOOT_REACH), reach);
    // Measured from the floor's plane, so that a slope up to the brink is no wall.
    return floor ? dot(subtractVec3(vec3(), position, floor.point), floor.normal) : 0;
  });
  if (Math.max(...drops) > stepHeight) return Math.max(...drops);
  // A wall with no thickness has no top to have stood on.
  const way = subtractVec3(vec3(), towards(move.from, position, 1), move.from);
  const options = { maxDistance: flatDistance(move.from, position) + radius, layers };
  let height = stepHeight;
  while (dot(way, way) > 0 && height < reach && castRay(bot.world, raise(move.from, height), way, options))
    height += GAP_STRIDE;
  return height > stepHeight && height < reach ? height : 0;
}

export function explainLeak(bot: Bot, survey: Survey, falls: readonly Fall[]): Explanation {
  const fall = findCentral(falls);
  const span = Math.max(measureSpan(falls), bot.spacing);
  const safeHeight = formatMetres(
    Math.ceil(10 * (bot.jumpHeight + bot.settings.stepHeight + bot.settings.radius)) / 10,
  );
  if (fall.move.legs[0].gait === "wait") {
    const [cause, remedy] = [
      "There is no floor under this spawn.",
      "Move the spawn over a floor, or add one under it.",
    ];
    return { reason: "noFloor", cause, size: toSize("width", bot.spacing), remedy };
  }
  const hole = measureHole(bot, { ...middleOf(boxRound(falls)), y: fall.position.y }, span + bot.spacing);
  if (hole !== null) {
    const cause = `A hole in the floor, ${formatMetres(hole)} across, has nothing under it.`;
    return { reason: "hole", cause, size: toSize("width", hole), remedy: "Fill the hole, or put a floor under it." };
  }
  const [gap, sill] = [measureOpening(bot, survey, fall), measureSill(bot, fall)];
  if (gap <= MAX_GAP && span <= gap + MAX_GAP) {
    const raised = sill > 0 ? ` and ${formatMetres(sill)} above the floor` : "";
    const cause = `A gap between walls, ${formatMetres(gap)} wide${raised}, has no floor beyond it.`;
    const remedy = `Close the gap, or make it narrower than the character's ${formatMetres(2 * bot.settings.radius)}.`;
    return { reason: "gap", cause, size: toSize("width", gap), remedy };
  }
  const size = toSize("span", span);
  if (sill > 0) {
    const cause = `The wall at the edge is only ${formatMetres(sill)} high, so a player can get over it.`;
    return {
      reason: "lowWall",
      cause,
      size,
      remedy: `Raise it, or add an invisible wall, to ${safeHeight} above what a player can stand on.`,
    };
  }
  const cause = `A wall is missing: the floor ends with nothing beyond it, along an edge that spans ${formatMetres(span)}.`;
  return {
    reason: "missingWall",
    cause,
    size,
    remedy: `Add a wall along the edge, at least ${safeHeight} high. It may be invisible.`,
  };
}
