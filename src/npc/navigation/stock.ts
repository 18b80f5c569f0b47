// Notes what a level holds, to tell later which parts of it have changed.
import type { Mesh } from "../../collision/mesh.ts";
import { type Box, emptyBox } from "../../math/vector.ts";
import { listLadders } from "../../world/ladders.ts";
import { growByPose } from "../../world/moving/motion.ts";
import type { World } from "../../world/world.ts";
import type { Profile } from "./profile.ts";
import { listSolids, readPose } from "./scratch.ts";

/** The box of each mesh and ladder, under a name that changes when it moves. */
export type Stock = Record<string, Box>;

function noteMesh(world: World, mesh: Mesh): [string, Box] {
  const pose = readPose(world, mesh);
  if (!pose) return [`mesh ${mesh.id}`, mesh.shape.bounds];
  const box = emptyBox();
  growByPose(box, mesh, pose);
  return [`door ${mesh.id} at ${Object.values(pose.position)} turned ${Object.values(pose.rotation)}`, box];
}

export function takeStock(world: World, profile: Profile): Stock {
  const solids = listSolids(world, profile).filter(({ shape }) => shape.corners.length > 0);
  return Object.fromEntries([
    ...solids.map((mesh) => noteMesh(world, mesh)),
    ...listLadders(world).map(({ id, reach }) => [`ladder ${id}`, reach]),
  ]);
}

/** The boxes of whatever has come, gone or moved. */
export function listChanges(before: Stock, after: Stock): Box[] {
  const missingFrom = (stock: Stock, other: Stock): Box[] =>
    Object.entries(other).flatMap(([name, box]) => (name in stock ? [] : box));
  return [...missingFrom(before, after), ...missingFrom(after, before)];
}
