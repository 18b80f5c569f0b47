// Notes what a level holds, to tell later which parts of it have changed.

import { type Box, emptyBox } from "../../../base/vector.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import { fingerprintData } from "../../../world/level/fingerprint.ts";
import { growByPose } from "../../../world/moving/motion.ts";
import type { Ladder } from "../../../world/volumes/ladders.ts";
import type { Water } from "../../../world/volumes/water.ts";
import type { World } from "../../../world/world.ts";
import { classifySurface, toArea } from "../terrain.ts";
import { listStillLadders, listStillWater, type Profile } from "./profile.ts";
import { readPose } from "./scratch.ts";
import { listSolids, nameGeometry } from "./solids.ts";
import { listSweeps } from "./sweeps.ts";

/** The box of each mesh, door, ladder and hazard, under a name that says what it is and changes when it moves. */
export type Stock = Record<string, Box>;

/** Names leave out ids, triggers, cells and the like, which make no difference to where a body can go. */
function noteMesh(world: World, mesh: Mesh): [string, Box] {
  const name = `${nameGeometry(mesh)}${mesh.oneWay ? " one-way" : ""}`;
  const pose = readPose(world, mesh);
  if (!pose) return [`mesh ${name}`, mesh.bounds];
  const box = emptyBox();
  growByPose(box, mesh, pose);
  return [`${mesh.motion ? "door" : "mesh"} ${name} ${fingerprintData(pose)}`, box];
}

function noteLadder({ position, rotation, halfSize, through, isOneSided, reach }: Ladder): [string, Box] {
  return [`ladder ${fingerprintData([position, rotation, halfSize, through, isOneSided])}`, reach];
}

const HAZARD = "hazard";

/** Surfaces never change, so this is worked out once for each mesh. Null if all of it is plain ground. */
const surfaceNames: WeakMap<Mesh, string | null> = /* @__PURE__ */ new WeakMap();

function nameSurfaces({ surface, parts }: Mesh): string | null {
  const runs = [{ firstTriangle: 0, surface }, ...parts].map((it) => [it.firstTriangle, classifySurface(it.surface)]);
  return runs.some(([, area]) => area !== toArea("ground")) ? fingerprintData(runs) : null;
}

function noteSurfaces(mesh: Mesh, [name, box]: [string, Box]): [string, Box][] {
  if (!surfaceNames.has(mesh)) surfaceNames.set(mesh, nameSurfaces(mesh));
  const surfaces = surfaceNames.get(mesh);
  return surfaces ? [[`${HAZARD} surfaces ${surfaces} ${name}`, box]] : [];
}

function noteWater({ position, rotation, halfSize, reach }: Water): [string, Box] {
  return [`${HAZARD} water ${fingerprintData([position, rotation, halfSize])}`, reach];
}

export function takeStock(world: World, profile: Profile): Stock {
  const solids = listSolids(world, profile).filter(({ source }) => source.triangleCount > 0);
  const meshes = solids.map((mesh) => noteMesh(world, mesh));
  const sweeps = listSweeps(world, profile).filter(({ stops }) => stops.length > 0);
  return Object.fromEntries([
    ...meshes,
    ...solids.flatMap((mesh, i) => noteSurfaces(mesh, meshes[i])),
    ...sweeps.map(({ fingerprint, box }) => [`${HAZARD} platform ${fingerprint}`, box]),
    ...listStillWater(world).map(noteWater),
    ...listStillLadders(world).map(noteLadder),
  ]);
}

export function listStillMeshes(stock: Stock): string[] {
  return Object.keys(stock).filter((name) => name.startsWith("mesh"));
}

/** The boxes of whatever has come, gone or moved. */
export interface Changes {
  /** These change where a body can go. */
  readonly solids: Box[];
  /** These change only the terrain of floors. */
  readonly hazards: Box[];
}

export function listChanges(before: Stock, after: Stock): Changes {
  const changes: Changes = { solids: [], hazards: [] };
  for (const [stock, other] of [
    [before, after],
    [after, before],
  ]) {
    for (const name in other)
      if (!(name in stock)) changes[name.startsWith(HAZARD) ? "hazards" : "solids"].push(other[name]);
  }
  return changes;
}
