// Notes what a level holds, to tell later which parts of it have changed.

import { type Box, emptyBox } from "../../../../base/vector.ts";
import { anyHasTrait } from "../../../../character/features/traits.ts";
import type { Mesh } from "../../../../collision/mesh.ts";
import { findOwnBounds } from "../../../../collision/placement.ts";
import { fingerprintData } from "../../../../world/level/fingerprint.ts";
import { growByPose } from "../../../../world/moving/motion.ts";
import { isPlatform } from "../../../../world/moving/moved.ts";
import type { GravityField } from "../../../../world/volumes/gravity-fields.ts";
import type { Ladder } from "../../../../world/volumes/ladders.ts";
import type { Water } from "../../../../world/volumes/water.ts";
import type { World } from "../../../../world/world.ts";
import { boxToUpright } from "../../../upright/frame.ts";
import { classifySurface, toArea } from "../../terrain.ts";
import type { Profile } from "../profile.ts";
import { readPose } from "./scratch.ts";
import { isCollider, listItems, type NavigationItem, nameGeometry, type VolumeItem } from "./solids.ts";
import { findSweep } from "./sweeps.ts";

/** The box of each mesh, streamed chunk, door, ladder and hazard, under a name that says what it is and changes when it moves. */
export type Stock = Record<string, Box>;
export type Entry = [name: string, box: Box];

/** Names leave out ids, triggers, cells and the like, which make no difference to where a body can go. */
export function nameInStock(geometry: string, { motion, streamed, oneWay }: Mesh): string {
  const still = streamed ? "chunk" : "mesh";
  return `${motion ? "door" : still} ${geometry}${oneWay ? " one-way" : ""}`;
}

function noteMesh(world: World, mesh: Mesh): Entry {
  const name = nameInStock(nameGeometry(mesh), mesh);
  const pose = readPose(world, mesh);
  if (!pose) return [name, findOwnBounds(mesh)];
  const box = emptyBox();
  growByPose(box, mesh, pose);
  return [`${name} ${fingerprintData(pose)}`, box];
}

function nameLadder({ position, rotation, halfSize, through, isOneSided }: Ladder): string {
  return `ladder ${fingerprintData([position, rotation, halfSize, through, isOneSided])}`;
}

const HAZARD = "hazard";

/** Surfaces never change, so this is worked out once for each mesh. Null if all of it is plain ground. */
const surfaceNames: WeakMap<Mesh, string | null> = /* @__PURE__ */ new WeakMap();

function nameSurfaces({ surface, parts }: Mesh, costs?: Profile["costs"]): string | null {
  const runs = [{ firstTriangle: 0, surface }, ...parts].map((it) => [
    it.firstTriangle,
    classifySurface(it.surface, costs?.materials),
  ]);
  return runs.some(([, area]) => area !== toArea("ground")) ? fingerprintData(runs) : null;
}

function noteSurfaces(mesh: Mesh, [name, box]: Entry, { costs }: Profile): Entry[] {
  if (!surfaceNames.has(mesh)) surfaceNames.set(mesh, nameSurfaces(mesh));
  const surfaces = costs ? nameSurfaces(mesh, costs) : surfaceNames.get(mesh);
  return surfaces ? [[`${HAZARD} surfaces ${surfaces} ${name}`, box]] : [];
}

function nameWater({ position, rotation, halfSize, radius }: Water): string {
  return `${HAZARD} water ${fingerprintData([position, rotation, radius || halfSize])}`;
}

const AFLOAT = "afloat";
const GRAVITY = "gravity";

function nameField(field: GravityField): string {
  const { position, rotation, halfSize, radius, repels, down, strength, priority } = field;
  const pulling = [position, rotation, halfSize, radius, repels, down, strength, priority];
  return `${GRAVITY} ${fingerprintData(pulling)}`;
}

function noteVolume(world: World, { abilities }: Profile, own: VolumeItem): Entry[] {
  const { kind, item } = own;
  const box = boxToUpright(world, item.reach);
  if (kind === "ladder") return [[nameLadder(item), box]];
  if (kind === "gravityField") return [[nameField(item), box]];
  if (kind === "water") {
    // To a swimmer it is a floor, with links of its own.
    return [[anyHasTrait(abilities, "swims") ? `${AFLOAT} ${nameWater(item)}` : nameWater(item), box]];
  }
  // Cables and winds matter only to moves.
  const shape = kind === "wind" ? [item.position, item.rotation, item.halfSize, item.velocity] : [item.from, item.to];
  return abilities.some(({ links }) => links) ? [[`${kind} ${fingerprintData(shape)}`, box]] : [];
}

/** Empty for an item that makes no difference. */
export function noteItem(world: World, profile: Profile, own: NavigationItem): Entry[] {
  if (own.kind !== "mesh") return own.item.mesh ? [] : noteVolume(world, profile, own);
  const { item } = own;
  if (!isCollider(item, profile) || item.source.triangleCount === 0) return [];
  const sweep = findSweep(world, profile, item);
  // Timed links know their platform by its id.
  if (sweep?.stops.length) return [[`${HAZARD} platform ${sweep.fingerprint} ${item.id}`, sweep.box]];
  if (isPlatform(world, item)) return [];
  const entry = noteMesh(world, item);
  return [entry, ...noteSurfaces(item, entry, profile)];
}

export function takeStock(world: World, profile: Profile): Stock {
  return Object.fromEntries(listItems(world).flatMap((own) => noteItem(world, profile, own)));
}

export function isHazard(name: string): boolean {
  return name.startsWith(HAZARD);
}

export function isAfloat(name: string): boolean {
  return name.startsWith(AFLOAT);
}

export function isGravity(name: string): boolean {
  return name.startsWith(GRAVITY);
}

export function listStillMeshes(stock: Stock): string[] {
  return Object.keys(stock).filter((name) => name.startsWith("mesh"));
}

/** The boxes of whatever has come, gone or moved. */
export interface Changes {
  /** These change where a body can go. */
  solids: Box[];
  /** These change only the terrain of floors. */
  readonly hazards: Box[];
}
