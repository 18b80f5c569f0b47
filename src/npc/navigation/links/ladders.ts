// Links the floors at the foot and the head of each ladder.

import { type Vec3, vec3 } from "../../../base/vector.ts";
import { anyHasTrait } from "../../../character/features/traits.ts";
import { type Ladder, listLadders } from "../../../world/volumes/ladders.ts";
import type { Work } from "../bake/work.ts";
import { locate } from "../locate.ts";
import type { NavigationLink, Tile } from "../mesh.ts";
import { settleOnFloor } from "../navigation.ts";
import { liftToSurface } from "../water.ts";
import type { LinkSite } from "./links.ts";
import { describeEnds } from "./plans.ts";
import { findStance, proveInSteps } from "./prove.ts";
import { runTrial, type Trials } from "./trials.ts";

/** Radii from a ladder's face at which to stand. */
const STAND_OFF = 2.5;
/** Metres per second: the slowest climb that is waited for. */
const SLOWEST_CLIMB = 0.5;

/** The middle of the rungs at a height, moved `ahead` metres the way that a climber faces. */
function pointOn({ position, up }: Ladder, y: number, facing: Vec3, ahead: number): Vec3 {
  const along = (y - position.y) / up.y;
  return vec3(position.x + up.x * along + facing.x * ahead, y, position.z + up.z * along + facing.z * ahead);
}

function findFloorNear({ mesh, scratch, profile }: LinkSite, point: Vec3): Vec3 | null {
  const { radius, height } = profile.settings;
  const floor = vec3();
  const polygon = locate(floor, mesh, liftToSurface(point, scratch), { across: 2 * radius, up: height, down: height });
  return polygon && findStance(scratch, settleOnFloor(floor, scratch));
}

function planBothWays(site: LinkSite, ladder: Ladder, facing: Vec3): NavigationLink[] {
  const { radius, speed } = site.profile.settings;
  const standOff =
    Math.max(ladder.halfDepth, facing.x * ladder.through.x + facing.z * ladder.through.z ? 0 : ladder.halfWidth) +
    STAND_OFF * radius;
  const foot = findFloorNear(site, pointOn(ladder, 2 * ladder.position.y - ladder.top, facing, -standOff));
  const head = findFloorNear(site, pointOn(ladder, ladder.top, facing, standOff));
  if (!foot || !head || head.y <= foot.y) return [];
  const plan = {
    kind: "ladder",
    speed: speed / 2,
    seconds: (head.y - foot.y) / SLOWEST_CLIMB,
    runUp: 0,
    facing,
    ...describeEnds(site.scratch, foot, head),
  } as const;
  return [
    { ...plan, start: foot, end: head, rungs: pointOn(ladder, foot.y, facing, standOff) },
    { ...plan, start: head, end: foot, rungs: pointOn(ladder, head.y, facing, -standOff) },
  ];
}

/** Tries the ladders whose middles are in a tile. The side that each is climbed from is found by trying. */
export function* findLadderLinks(site: LinkSite, tile: Tile, trials: Trials): Work {
  const { abilities, tileSize } = site.profile;
  if (!anyHasTrait(abilities, "climbs")) return;
  for (const ladder of listLadders(site.scratch.world)) {
    const { position, through } = ladder;
    if (Math.floor(position.x / tileSize) !== tile.x || Math.floor(position.z / tileSize) !== tile.z) continue;
    const { x, z } = through;
    for (const facing of [vec3(x, 0, z), vec3(0 - x, 0, 0 - z), vec3(z, 0, 0 - x), vec3(0 - z, 0, x)]) {
      for (const plan of planBothWays(site, ladder, facing)) {
        yield* runTrial(trials, [plan.start, plan.end, plan.rungs ?? position], proveInSteps(site.scratch, plan));
      }
    }
  }
}
