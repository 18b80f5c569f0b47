// What an adapter supplies, so that a model can be made ready with no knowledge of its engine.
import type { Rig, RigNode, RigTrack } from "../../animation/rig.ts";
import type { Quat } from "../../base/pose.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { HumanoidGuess } from "../humanoid/find.ts";
import type { Tracks } from "./clips/tracks.ts";

/** One of an engine's tracks. Its name tells its node and property. */
export interface ModelTrack {
  readonly name: string;
  /** Seconds. */
  readonly times: ArrayLike<number>;
}

/** One of an engine's clips. */
export interface ModelClip {
  readonly name: string;
  /** Seconds. */
  readonly duration: number;
  readonly tracks: readonly ModelTrack[];
}

/** A file's clips, and the skeleton that they were made for if it has one. */
export interface Lender {
  readonly animations: readonly ModelClip[];
  readonly owner?: { readonly scene: ModelScene; findBones(option: string): HumanoidGuess };
  /** As its loader gave it. */
  readonly file?: object;
}

/** Reads and makes one engine's clips. A track calls its node by an id, which `ModelScene.hasNode` looks up. */
export interface ClipFormat {
  createClip(name: string, duration: number, tracks: readonly ModelTrack[]): ModelClip;
  createTrack(id: string, keys: RigTrack): ModelTrack;
  readId(track: ModelTrack): string;
  /** A copy for another node. */
  redirect(track: ModelTrack, id: string): ModelTrack;
  /** A copy whose keys come later. */
  delay(track: ModelTrack, seconds: number): ModelTrack;
  /** Whether a plain object is a loader's result, and not a set of them by name. */
  isFile(value: object): boolean;
  /** Throws if the source is no file of clips. `where` is the option that it came in. */
  readLender(source: unknown, where: string): Lender;
}

/** How the vertices of a mesh follow bones. */
export interface SkinWeights {
  /** The node of each bone, or -1. */
  readonly joints: readonly number[];
  /** The vertices that it has weights for, and the pulls on each. */
  readonly count: number;
  readonly width: number;
  /** An index into `joints`. */
  boneAt(vertex: number, pull: number): number;
  /** In any unit, as weights are only compared. */
  weightAt(vertex: number, pull: number): number;
}

export interface SceneMesh {
  readonly node: number;
  readonly vertexCount: number;
  readonly skin: SkinWeights | null;
}

/** Gives a vertex's place in the model. One that need not be exact may be found a quicker way. */
export type VertexLocator = (vertex: number, isExact: boolean) => Vec3;

/** A tree of an engine's nodes, in right-handed coordinates. Node 0 holds the rest, and parents come before children. */
export interface SceneReader {
  /** As they stand, under their names in the file. */
  readNodes(): Required<RigNode>[];
  /** What the engine calls them, which may differ. */
  listNames(): string[];
  isBone(node: number): boolean;
  readMeshes(): SceneMesh[];
  /** For the meshes as they stand, by node. */
  locateVertices(): (node: number) => VertexLocator;
  /** Of every vertex. */
  measureBounds(): { min: Readonly<Vec3>; max: Readonly<Vec3> };
  /** Node 0 has no transform. */
  isAtOrigin(): boolean;
  /** Turns the whole about the origin, and then shifts it. */
  move(turn: Quat, shift: Vec3): void;
  lift(height: number): void;
  hasNode(id: string): boolean;
  /** An id by which a track finds this node and no other. */
  identify(node: number): string;
  bindTracks(animations: readonly ModelClip[]): Tracks;
  /** In the terms that `measureClips` takes. `first` is 1 to leave out node 0. */
  toRig(animations: readonly ModelClip[], tracks: Tracks, first: number): Rig;
}

/** One that is given clips. */
export interface ModelScene extends SceneReader {
  readonly format: ClipFormat;
}

export function readRig(scene: SceneReader, animations: readonly ModelClip[]): Rig {
  return scene.toRig(animations, scene.bindTracks(animations), 0);
}

/** By its name in the file or in the engine, or -1. */
export function findNamedNode(scene: SceneReader, name: string): number {
  const names = scene.listNames();
  return scene.readNodes().findIndex((node, i) => node.name === name || names[i] === name);
}
