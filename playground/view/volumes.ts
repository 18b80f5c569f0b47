import { findGravity, type Ladder, type Water, type Wind, type World, type ZipLine } from "surefoot";
import { dot, getLadderAxes } from "surefoot/kit";
import {
  BoxGeometry,
  BufferGeometry,
  DoubleSide,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  Quaternion,
  SphereGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { PALETTE } from "../level/palette.ts";
import { createCord, stretchCord } from "./gear.ts";

const WATER = { color: 0x2a9fd6, opacity: 0.55, roughness: 0.25, transparent: true, depthWrite: false };
/** Streaks are scattered by stepping through the box by these shares of its sides, which never repeat. */
const STREAKS = { count: 120, seconds: 0.15, steps: [0.8192, 0.671, 0.5497] };
const BAR = 0.06;
const RUNG_SPACING = 0.3;
const MAX_RUNGS = 1000;
/** Keeps the water's sides from flickering against the walls of its basin. */
const WATER_OVERLAP = 0.02;

export function createWaterMesh({ position, rotation, radius, halfSize: { x, y, z } }: Water): Mesh {
  const shape =
    radius > 0
      ? new SphereGeometry(radius, 48, 32)
      : new BoxGeometry(2 * x + WATER_OVERLAP, 2 * y + WATER_OVERLAP, 2 * z + WATER_OVERLAP);
  const mesh = new Mesh(shape, new MeshStandardMaterial({ ...WATER, side: DoubleSide }));
  mesh.position.copy(position);
  mesh.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  return mesh;
}

/** Two rails and their rungs, through the middle of the ladder's box. */
export function createLadderMesh(world: World, ladder: Ladder): Mesh {
  const { position } = ladder;
  const pull = new Vector3().copy(findGravity(world, position));
  const upward = pull.length() > 0 ? pull.normalize().negate() : world.up;
  const { up, through, halfWidth, top } = getLadderAxes(ladder, upward);
  const halfLength = (top - dot(position, upward)) / dot(up, upward);
  const rails = [-halfWidth, halfWidth].map((x) => new BoxGeometry(BAR, 2 * halfLength, 2 * BAR).translate(x, 0, 0));
  const count = Math.min(Math.floor((2 * halfLength) / RUNG_SPACING), MAX_RUNGS);
  const rungs = Array.from({ length: count }, (_, rung) =>
    new BoxGeometry(2 * halfWidth, BAR, BAR).translate(0, halfLength - (rung + 0.5) * RUNG_SPACING, 0),
  );
  const mesh = new Mesh(mergeGeometries([...rails, ...rungs]), new MeshLambertMaterial({ color: PALETTE.timber }));
  mesh.up.copy(up);
  mesh.lookAt(new Vector3().copy(through).projectOnPlane(mesh.up));
  mesh.position.copy(position);
  mesh.castShadow = true;
  return mesh;
}

export function createCableMesh({ from, to }: ZipLine): Mesh {
  const cable = createCord();
  stretchCord(cable, new Vector3().copy(from), new Vector3().copy(to));
  // Any thinner, it breaks into dashes at a distance.
  cable.scale.x = cable.scale.z = 2.5;
  return cable;
}

/** Streaks that lie along the wind, longer where it is stronger. */
export function createWindMesh({ position, rotation, halfSize, velocity }: Wind): LineSegments {
  const turn = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
  const ends = Array.from({ length: STREAKS.count }, (_, i) => {
    const shares = STREAKS.steps.map((step) => 2 * ((i * step) % 1) - 1);
    const tail = new Vector3().fromArray(shares).multiply(halfSize).applyQuaternion(turn);
    return [tail, tail.clone().addScaledVector(velocity, STREAKS.seconds)];
  });
  const streaks = new LineSegments(new BufferGeometry().setFromPoints(ends.flat()), new LineBasicMaterial());
  streaks.position.copy(position);
  return streaks;
}
