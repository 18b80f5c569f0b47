import type { MeshPart } from "../collision/surface.ts";
import type { Box, Vec3 } from "../math/vector.ts";
import type { LevelContents } from "../world/level.ts";

export type LevelFormat = "gltf" | "glb" | "obj";

/** A file's contents. A browser's `File` is a `Blob`, and Node's `Buffer` is a view. */
export type LevelBytes = ArrayBuffer | ArrayBufferView | Blob;

/** A path (in Node), a URL, or the file's contents. */
export type LevelSource = string | URL | LevelBytes;

export interface LevelOptions {
  /** Metres in one unit of the file: 0.01 for centimetres. Default 1. */
  scale?: number;
  /** The axis that points up in the file. Default "y". */
  up?: "y" | "z";
  /** The files that a .gltf refers to: a list of `File`s, or contents by name. They are tried before disk or network. */
  files?: Iterable<File> | ReadonlyMap<string, LevelBytes> | Readonly<Record<string, LevelBytes>>;
  /** What errors call the level. Default: its path, URL or file name. */
  name?: string;
  /** Cancels downloads. */
  signal?: AbortSignal;
}

/** A place to start: give its position and yaw to `spawnCharacter`. */
export interface Spawn {
  name: string;
  /** Where the feet go, in metres. */
  position: Vec3;
  /** Radians about y; 0 faces +z. */
  yaw: number;
  /** False if the file marked none, and this one was found by searching the floors. */
  marked: boolean;
}

/** Plain data, in metres with y up, that survives `postMessage`. */
export interface Level extends Required<LevelContents> {
  /** x, y and z of each vertex of the main mesh: all that is solid, except `meshes` and `platforms`. */
  positions: Float32Array;
  /** Three vertices for each of its triangles. */
  indices: Uint32Array;
  /** The node that each run of triangles came from. */
  parts: MeshPart[];
  /** Encloses the solid triangles, with platforms at rest. */
  bounds: Box;
  /** Never empty. The player's come first. */
  spawns: Spawn[];
  /** Names of the meshes that should not be drawn: collision-only ones and markers. */
  hidden: string[];
  /** Names of the meshes that are not solid. */
  passable: string[];
  /** The file as a whole, solid or not. */
  source: { format: LevelFormat; triangles: number; bounds: Box };
  /** Things that did not stop the load but may not be what the author meant. */
  warnings: string[];
}
