// What NPCs mean to do, as lines. It needs no DOM, so that a server can work them out for its pages.
import type { Vec3 } from "surefoot";
import { type Crowd, listPathPoints, type Npc } from "surefoot/npc";

const CONE_PIECES = 16;

function outlineSight({ character, settings }: Npc): Vec3[] {
  if (settings.behaviour === "passive" && !settings.fleeOnSight) return [];
  const { position, yaw } = character.state;
  const arc = Array.from({ length: CONE_PIECES + 1 }, (_, i) => {
    const angle = yaw + ((i / CONE_PIECES - 0.5) * settings.sightDegrees * Math.PI) / 180;
    const { x, y, z } = position;
    return { x: x + Math.sin(angle) * settings.sightRange, y, z: z + Math.cos(angle) * settings.sightRange };
  });
  return [position, ...arc, position];
}

/** Paths and fields of view, as six coordinates for each line. */
export function listPlanEnds(crowd: Crowd, npcs: readonly Npc[] = crowd.npcs): number[] {
  const strips = npcs.flatMap((npc) => [listPathPoints(crowd, npc), outlineSight(npc)]);
  const ends = strips.flatMap((strip) => strip.slice(1).flatMap((point, i) => [strip[i], point]));
  return ends.flatMap(({ x, y, z }) => [x, y, z]);
}
