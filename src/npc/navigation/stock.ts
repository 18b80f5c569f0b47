// Notes what a level holds, to tell later which parts of it have changed.
import type { Mesh } from "../../collision/mesh.ts";
import { type Box, emptyBox } from "../../math/vector.ts";
import { fingerprintData, fingerprintShape } from "../../world/fingerprint.ts";
import type { Ladder } from "../../world/ladders.ts";
import { growByPose } from "../../world/moving/motion.ts";
import type { World } from "../../world/world.ts";
import { listStillLadders, type Profile } from "./profile.ts";
import { listSolids, readPose } from "./scratch.ts";

/** The box of each mesh, door and ladder, under a name that says what it is and changes when it moves. */
export type Stock = Record<string, Box>;

/** Names leave out ids, triggers, cells and the like, which make no difference to where a body can go. */
function noteMesh(world: World, mesh: Mesh): [string, Box] {
  const { shape, oneWay } = mesh;
  const name = `${fingerprintShape(shape)}${oneWay ? " one-way" : ""}`;
  const pose = readPose(world, mesh);
  if (!pose) return [`mesh ${name}`, shape.bounds];
  const box = emptyBox();
  growByPose(box, mesh, pose);
  return [`door ${name} ${fingerprintData(pose)}`, box];
}

function noteLadder({ position, rotation, halfSize, through, isOneSided, reach }: Ladder): [string, Box] {
  return [`ladder ${fingerprintData([position, rotation, halfSize, through, isOneSided])}`, reach];
}

export function takeStock(world: World, profile: Profile): Stock {
  const solids = listSolids(world, profile).filter(({ shape }) => shape.corners.length > 0);
  return Object.fromEntries([
    ...solids.map((mesh) => noteMesh(world, mesh)),
    ...listStillLadders(world).map(noteLadder),
  ]);
}

export function listStillMeshes(stock: Stock): string[] {
  return Object.keys(stock).filter((name) => name.startsWith("mesh"));
}

/** The boxes of whatever has come, gone or moved. */
export function listChanges(before: Stock, after: Stock): Box[] {
  const missingFrom = (stock: Stock, other: Stock): Box[] =>
    Object.entries(other).flatMap(([name, box]) => (name in stock ? [] : box));
  return [...missingFrom(before, after), ...missingFrom(after, before)];
}
