// The part of the landscape that is always there: a paved start, the sea, and places to go to.
import type { Vec3 } from "surefoot";
import { addSpawn, beginPart, box, createBuilder, type PlaygroundLevel } from "../level/builder.ts";
import { PALETTE } from "../level/palette.ts";
import { addBox } from "../level/shapes.ts";
import { findForest, findHeight, KNOLL_HEIGHT, LAND_RADIUS, SEA_REACH, TREE_LINE } from "./terrain.ts";

/** Metres. */
const SURVEY_STEP = 40;
/** NPCs keep to this, which lies within one chunk. */
const TOWN_REACH = 32;

/** It has both the lakes and a mountain in view. */
const START_YAW = 2.6;

/** For each place, how well a point suits it. */
const PLACES: Record<string, (point: Vec3, distance: number) => number> = {
  Forest: ({ x, y, z }, distance) =>
    -Math.abs(findForest(x, z, y) - 0.4) - Math.abs(y - 50) / 50 - Math.abs(distance - 600) / 1000,
  Lake: ({ y }, distance) => -Math.abs(y - 2) - distance / 200,
  Summit: ({ y }) => y,
  Coast: ({ y }, distance) => distance / 200 - Math.abs(y - 2),
};

/** The yaw in which the ground is lowest, a little way off. */
function faceDownhill({ x, z }: Vec3): number {
  const yaws = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8);
  const heights = yaws.map((yaw) => findHeight(x + SURVEY_STEP * Math.sin(yaw), z + SURVEY_STEP * Math.cos(yaw)));
  return yaws[heights.indexOf(Math.min(...heights))];
}

function surveyLand(): Vec3[] {
  const points: Vec3[] = [];
  for (let x = -LAND_RADIUS; x < LAND_RADIUS; x += SURVEY_STEP) {
    for (let z = -LAND_RADIUS; z < LAND_RADIUS; z += SURVEY_STEP) points.push({ x, y: findHeight(x, z), z });
  }
  return points;
}

export function buildLandscape(): PlaygroundLevel {
  const builder = createBuilder();
  const top = KNOLL_HEIGHT + 0.1;
  beginPart(builder, "paving", PALETTE.path, { material: "stone" });
  addBox(builder, box([-5, 5], [top - 2, top], [-5, 5]));
  builder.water.push({ name: "sea", ...box([-SEA_REACH, SEA_REACH], [-60, 0], [-SEA_REACH, SEA_REACH]) });
  addSpawn(builder, "Start", [0, top, 0], START_YAW);
  const points = surveyLand();
  for (const [name, rate] of Object.entries(PLACES)) {
    const scores = points.map((point) => rate(point, Math.hypot(point.x, point.z)));
    const { x, y, z } = points[scores.indexOf(Math.max(...scores))];
    addSpawn(builder, name, [x, y + 0.5, z], y > TREE_LINE ? Math.atan2(-x, -z) : faceDownhill({ x, y, z }));
  }
  const npcBounds = box([-TOWN_REACH, TOWN_REACH], [0, 2 * KNOLL_HEIGHT], [-TOWN_REACH, TOWN_REACH]);
  return { ...builder, name: "Landscape", isLandscape: true, npcBounds };
}
