// A part of a level or platform that keeps changing. It is moving meshes of its own, so the rest need not be rebuilt.
import { type Object3D, Quaternion, Vector3 } from "three";
import {
  type AddedLevel,
  addLevel,
  addMovingMesh,
  type MeshOptions,
  moveMesh,
  removeLevel,
  type Vec3,
  type World,
} from "../../../index.ts";
import type { Level } from "../../../level/index.ts";
import { mapVolumes } from "./volumes.ts";

/** What a platform's props say of all its meshes. */
export type MeshSettings = Pick<MeshOptions, "surface" | "oneWay" | "layers" | "userData">;

export interface Piece {
  /** Its meshes are the `platforms`. */
  readonly added: AddedLevel;
  /** Sends its meshes after the object. False if it must be read again: it has been scaled, or its water has left its bed. */
  follow(): boolean;
  remove(): void;
}

/** A move is a leap, which carries and pushes nobody, if it exceeds this many metres and this many times the last. */
const LEAP = 1;
const LEAP_RATIO = 3;
/** Metres by which water may rise or sink before it is fitted to its bed again. It reaches this far past the bed. */
export const MAX_TIDE = 0.2;
/** A share of the scale. */
const SAME_SCALE = 1e-4;

const position = new Vector3();
const rotation = new Quaternion();
const scale = new Vector3();

function readPose(object: Object3D): void {
  object.updateWorldMatrix(true, false);
  const { matrixWorld } = object;
  matrixWorld.decompose(position, rotation, scale);
  if (matrixWorld.determinant() !== 0) return;
  // What has been flattened has no rotation, and `decompose` makes up a scale for it.
  rotation.identity();
  scale.setFromMatrixScale(matrixWorld);
}

/** `level` is the object as it stands. The meshes' frame is the world's, moved to the object's origin. */
export function addPiece(world: World, object: Object3D, level: Level, settings: MeshSettings): Piece {
  readPose(object);
  const first = { unturn: rotation.clone().invert(), scale: scale.clone(), height: position.dot(world.up) };
  const pose = { position: position.clone(), rotation: new Quaternion() };
  const radius = Math.max(position.distanceTo(level.bounds.min), position.distanceTo(level.bounds.max));
  const added = addInFrame(world, level, pose.position, settings);
  // Water on a ship takes its bed along.
  const isTide = level.water.length > 0 && level.parts.length === 0;
  let lastMetres = 0;
  return {
    added,
    follow(): boolean {
      readPose(object);
      if (scale.distanceTo(first.scale) > SAME_SCALE * first.scale.length()) return false;
      rotation.multiply(first.unturn);
      const fits = !isTide || Math.abs(position.dot(world.up) - first.height) <= MAX_TIDE;
      if (position.equals(pose.position) && rotation.equals(pose.rotation)) return fits;
      const metres =
        position.distanceTo(pose.position) + (level.parts.length > 0 ? rotation.angleTo(pose.rotation) * radius : 0);
      const teleport = metres > Math.max(LEAP, LEAP_RATIO * lastMetres);
      lastMetres = metres;
      pose.position.copy(position);
      pose.rotation.copy(rotation);
      for (const mesh of added.platforms) moveMesh(world, mesh, pose, { teleport });
      return fits;
    },
    remove: () => removeLevel(world, added),
  };
}

function addInFrame(world: World, level: Level, origin: Vector3, settings: MeshSettings): AddedLevel {
  const offsets = origin.toArray();
  const { positions, indices, parts } = level;
  const platforms = [{ positions, indices, parts }, ...level.meshes].map((mesh) =>
    addMovingMesh(world, {
      ...mesh,
      ...settings,
      positions: Float64Array.from(mesh.positions ?? [], (value, i) => value - offsets[i % 3]),
      position: origin,
    }),
  );
  function ride<Volume extends object>(volume: Volume): Volume {
    const places = Object.entries(volume).filter(([key]) =>
      ["min", "max", "position", "from", "to", "feet", "exit"].includes(key),
    );
    const moved = places.map(([key, point]) => [key, new Vector3().subVectors(point as Vec3, origin)]);
    return { ...volume, ...Object.fromEntries(moved), mesh: platforms[0] };
  }
  return { ...addLevel(world, mapVolumes(level, ride)), platforms };
}
