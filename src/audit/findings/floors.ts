// The floors that the level has, as against those that the bots reached.

import { UP } from "../../base/up.ts";
import { listMeshTriangles } from "../../collision/mesh-triangles.ts";
import type { Soup } from "../../level/scene/flatten.ts";
import { flood } from "../../level/survey/flood.ts";
import { type Spot, surveyFloors } from "../../level/survey/floors.ts";
import { layGrid } from "../../level/survey/grid.ts";
import { turnPropsOutward } from "../../level/survey/winding.ts";
import { poseToUpright } from "../../npc/upright/frame.ts";
import type { Bot } from "../bots/bot.ts";
import { castRay } from "../bots/upright.ts";
import { explainWayIn, groupPoints } from "../causes/barrier.ts";
import { toSize } from "../causes/measures.ts";
import { type Graph, isReached, listFootholds, type Place } from "../graph.ts";
import { boxRound, findCentral, raise } from "../points.ts";
import type { Search } from "../search.ts";
import type { Draft } from "./finding.ts";

export interface Survey {
  /** Every still triangle that the bot collides with. */
  readonly soup: Soup;
  readonly spots: Spot[];
  /** Metres from one spot to the next. */
  readonly spacing: number;
}

/** Square metres of floor that are worth a finding. */
export const SIZEABLE = 20;
/** Metres. Tops of walls are narrower. */
const MIN_WIDTH = 1.5;
/** Metres from the side of the level. */
const RIM = 1;

function joinMeshes({ world, settings, bounds }: Bot): Soup {
  const meshes = [...world.meshes.values()].filter(({ motion, layers }) => !motion && layers & settings.collidesWith);
  const all = meshes.map((mesh) => listMeshTriangles(mesh, poseToUpright(world, mesh.pose)));
  const positions = new Float64Array(all.reduce((sum, own) => sum + own.positions.length, 0));
  const indices = new Uint32Array(all.reduce((sum, own) => sum + own.indices.length, 0));
  const soup: Soup = { positions, indices, parts: [], bounds };
  let [vertices, triangles] = [0, 0];
  for (const [i, own] of all.entries()) {
    const { name, source } = meshes[i];
    const parts = source.generator ? [] : meshes[i].parts;
    positions.set(own.positions, 3 * vertices);
    indices.set(
      own.indices.map((vertex) => vertex + vertices),
      3 * triangles,
    );
    for (const part of parts.length > 0 ? parts : [{ name, firstTriangle: 0 }]) {
      soup.parts.push({ name: part.name, firstTriangle: triangles + part.firstTriangle });
    }
    vertices += own.positions.length / 3;
    triangles += own.indices.length / 3;
  }
  return soup;
}

export function surveyLevel(bot: Bot): Survey {
  const soup = joinMeshes(bot);
  const spots = soup.indices.length > 0 ? surveyFloors(turnPropsOutward(soup), true) : [];
  return { soup, spots, spacing: layGrid(soup).spacing };
}

/** The spots that none of `places` is near. By default all places count. */
export function listUnreachedSpots(graph: Graph, { spots }: Survey, places?: ReadonlySet<Place>): Spot[] {
  return spots.filter(({ position }) => !isReached(graph, position, places));
}

function touchesRim({ bot: { bounds } }: Search, area: Spot[], margin: number): boolean {
  const { min, max } = boxRound(area);
  return Math.min(min.x - bounds.min.x, min.z - bounds.min.z, bounds.max.x - max.x, bounds.max.z - max.z) < margin;
}

/** The unreached floors, less the roofs and surroundings of a level that is sealed. */
export function listMissedFloors(search: Search, survey: Survey): Spot[][] {
  const unreached = listUnreachedSpots(search, survey);
  const isIndoors = search.places.every(({ position }) =>
    castRay(search.bot.world, raise(position, search.bot.settings.radius), UP),
  );
  return flood(unreached, (spot) => spot.neighbours).filter((area) => {
    const isOpenAir = 2 * area.filter((spot) => spot.isCovered).length < area.length;
    if (!isOpenAir) return true;
    return !isIndoors && (search.falls.length > 0 || !touchesRim(search, area, RIM + survey.spacing));
  });
}

export function findUnreachableFloors({ bot, places }: Search, floors: Spot[][], { spacing }: Survey): Draft[] {
  const reached = groupPoints(listFootholds(places));
  return [...floors]
    .sort((a, b) => b.length - a.length)
    .flatMap((area): Draft[] => {
      const size = area.length * spacing * spacing;
      const members = new Set(area);
      const rim = area.reduce((sum, { neighbours }) => sum + 4 - neighbours.filter((it) => members.has(it)).length, 0);
      // Twice the area over the perimeter is the width of a long strip, and half that of a square.
      if (size < SIZEABLE || (2 * size) / (rim * spacing) < MIN_WIDTH) return [];
      const { position } = findCentral(area);
      const message = `A floor of about ${Math.round(size)} m² cannot be reached.`;
      const barrier = explainWayIn(bot, reached, area, "floor");
      const remedy = `${barrier.remedy} If it is only scenery, leave it.`;
      return [
        { kind: "unreachable", severity: "note", position, message, ...barrier, size: toSize("area", size), remedy },
      ];
    });
}
