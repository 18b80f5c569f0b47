import type { FileOptions } from "../base/files/source.ts";
import type { Box, Vec3 } from "../base/vector.ts";
import type { MeshPart } from "../collision/surface.ts";
import type { LevelContents } from "../world/level/level.ts";

/** The formats that `loadLevel` reads. */
export type LevelFormat = "gltf" | "glb" | "obj";

/** For `loadLevel`. */
export interface LevelOptions extends FileOptions {
  /** Metres in one unit of the file: 0.01 for centimetres. Default 1. */
  scale?: number;
  /** The axis that points up in the file. Default "y". */
  up?: "y" | "z";
  /** Negates x, as Babylon.js does to a file in a left-handed scene. Default false. */
  leftHanded?: boolean;
}

/** A place to start: give its position and yaw to `spawnCharacter`. */
export interface Spawn {
  /** Its node's name, or "spawn" if it is not marked. */
  name: string;
  /** Where the feet go, in metres. */
  position: Vec3;
  /** Radians about y, with 0 facing +z. In a gravity field, it is in the frame of the up there. */
  yaw: number;
  /** False if the file marked none, and this one was found by searching the floors. */
  marked: boolean;
}

/** A node of the file that is drawn, or has something drawn beneath it. */
export interface LevelNode {
  /** As `parts` has it. */
  name: string;
  /** Its parent's place in the list, or -1. */
  parent: number;
  /** The entry of `hidden` that means its mesh, or null if it is drawn. */
  hiddenAs: string | null;
  /** Its place among the nodes of a glTF. */
  index?: number;
}

/** Plain data, in metres with y up, that survives `postMessage`. */
export interface Level
  extends Required<Omit<LevelContents, "instancing" | "streamed">>,
    Pick<LevelContents, "instancing" | "streamed"> {
  /**
   * x, y and z of each vertex of the main mesh: all that is solid, except `meshes` and `platforms`. They are in double
   * precision only if one is over 16 km from the origin. With `instancing`, they are worked out when first read.
   */
  positions: Float32Array | Float64Array;
  /** Three vertices for each of its triangles. */
  indices: Uint32Array;
  /** The node that each run of triangles came from. */
  parts: MeshPart[];
  /** Animated nodes, as options for `addPlatform`. */
  platforms: readonly (Required<LevelContents>["platforms"][number] & {
    /** The animated node's place in `nodes`, or -1. */
    node: number;
  })[];
  /** Encloses the solid triangles, with platforms at rest. */
  bounds: Box;
  /** Never empty. The player's come first. */
  spawns: Spawn[];
  /** Names of the meshes that should not be drawn: collision-only ones and markers. */
  hidden: string[];
  /** Names of the meshes that are not solid. */
  passable: string[];
  /** Parents first. A level view knows by these which of several namesakes is meant. */
  nodes: LevelNode[];
  /** The file as a whole, solid or not. */
  source: {
    /** As its content shows, whatever its extension. */
    format: LevelFormat;
    /** How many it has, with instances expanded. */
    triangles: number;
    /** Round all of them, in metres. */
    bounds: Box;
    /** Present if the level is the file with x negated. */
    leftHanded?: true;
  };
  /** Things that did not stop the load but may not be what the author meant. */
  warnings: string[];
}
