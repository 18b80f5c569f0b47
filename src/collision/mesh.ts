import { checkRange, checkVec3 } from "../base/check.ts";
import { createKeyed, KEY, type Keyed, type KeyOption } from "../base/keys.ts";
import { MASK, type OptionTable, readOptions } from "../base/options.ts";
import { type Pose, toWorld } from "../base/pose.ts";
import { type Box, type Vec3, vec3 } from "../base/vector.ts";
import { type Placement, placeShape } from "./placement.ts";
import type { appendMoving } from "./posed.ts";
import type { Shape, TriangleSource } from "./shape.ts";
import { type MeshPart, PLAIN_SURFACE, type Surface } from "./surface.ts";

/** A shape or triangles, where they are, and how they behave. */
export interface MeshOptions extends Placement, KeyOption {
  /** For debugging and reports. Default "". */
  name?: string;
  /** Default ordinary ground. */
  surface?: Partial<Surface>;
  /** Named runs of triangles, in rising order, which may have surfaces of their own. */
  parts?: readonly MeshPart[];
  /** Holds up whoever comes from above, and lets everyone else through. Default false. */
  oneWay?: boolean;
  /** A bit mask of the layers that it is on. Default 1. */
  layers?: number;
  /** Online, each end loads it for itself, and need not hold it. Default false. */
  streamed?: boolean;
  /** The game's own. */
  userData?: unknown;
}

/** Solid triangles in a world. */
export interface Mesh extends Keyed {
  /** As given, or "". */
  readonly name: string;
  /** That of every triangle whose part has none of its own. */
  readonly surface: Surface;
  /** Named runs of triangles, in rising order. */
  readonly parts: readonly (MeshPart & { readonly surface: Surface })[];
  /** Whether it holds up only those who come from above. */
  readonly oneWay: boolean;
  /** A bit mask of the layers that it is on. */
  readonly layers: number;
  /** Whether each end of a connection loads it for itself. */
  readonly streamed: boolean;
  /** The game's own. It is not saved. */
  userData: unknown;
  /** What it was given, or one of its own if it was given triangles. */
  readonly shape: Shape;
  /** By how much its shape is stretched along each of its own axes. */
  readonly scale: Readonly<Vec3>;
  /** @internal The shape's triangles, before the scale. There are none if that is zero. */
  readonly source: TriangleSource;
  /** @internal What it was added with, or null if that was neither a pose nor a scale. `motion` overrides it. */
  readonly pose: Pose | null;
  /** @internal In the world's frame. It holds everywhere that the mesh can be touched. */
  readonly reach: Box;
  /** @internal Null for a mesh that never moves. */
  motion: MeshMotion | null;
  /** @internal Counts from 1 in the order of adding. Saves in format 1 name it by this. */
  ordinal: number;
}

/** How a mesh moves during one tick. */
export interface MeshMotion {
  readonly from: Pose;
  readonly to: Pose;
  /** The tick at which the mesh is at `to`. */
  tick: number;
  /** In its own frame, after the scale. */
  readonly bounds: Box;
  /** Metres from its origin to the farthest corner of its bounds. */
  readonly radius: number;
  /** Where it is known to go, for the default fall limit. */
  readonly extent: Box | null;
  /** Brings `from`, `to` and `tick` up to date, for a mesh that is posed only when something comes near. */
  readonly catchUp: ((tick: number) => void) | null;
  /** The scene takes this from the first moving mesh that it is given. */
  readonly appendMoving: typeof appendMoving;
}

export const ALL_LAYERS = 0xffff_ffff;
const MAX_SURFACE_VALUE = 1000;

const SURFACE: OptionTable<Surface> = {
  friction: { range: [0, MAX_SURFACE_VALUE], hint: "1 is ordinary ground and 0.05 is ice." },
  bounce: { range: [0, MAX_SURFACE_VALUE], aka: "restitution|bounciness" },
  conveyor: { check: checkVec3 },
  material: {},
};

export const MESH_OPTIONS = {
  positions: {},
  indices: { aka: "index" },
  shape: {},
  position: {},
  rotation: { aka: "quaternion" },
  scale: {},
  key: KEY,
  name: {},
  surface: { aka: "friction|restitution" },
  parts: {},
  oneWay: {},
  layers: { default: 1, range: MASK, aka: "collision.*(Layer|Group)" },
  streamed: { default: false },
  userData: {},
} satisfies OptionTable<MeshOptions>;

export function makeSurface(name: string, base: Surface, changes: Partial<Surface> | undefined): Surface {
  if (!changes) return base;
  const { material, friction, conveyor, bounce } = readOptions(name, changes, SURFACE, { ...base });
  return { material: String(material), friction, conveyor: vec3(conveyor.x, conveyor.y, conveyor.z), bounce };
}

export function createMesh(caller: string, options: MeshOptions): Mesh {
  const { name = "", oneWay = false, layers, streamed, userData } = readOptions(caller, options, MESH_OPTIONS);
  const surface = makeSurface(`${caller}: surface`, PLAIN_SURFACE, options.surface);
  const placed = placeShape(caller, options);
  const given = options.parts ?? [];
  const parts = (placed.source.generator?.listParts(caller, given) ?? given).map((part, i, all) => ({
    name: part.name,
    firstTriangle: checkRange(
      `${caller}: parts[${i}].firstTriangle`,
      part.firstTriangle,
      all[i - 1]?.firstTriangle ?? 0,
      Infinity,
      "List parts in the order of their triangles.",
    ),
    surface: makeSurface(`${caller}: parts[${i}].surface`, surface, part.surface),
  }));
  const { key, id } = createKeyed(options.key);
  return { key, id, name, surface, parts, oneWay, layers, streamed, userData, motion: null, ordinal: 0, ...placed };
}

/** Where a mesh's own frame is, or null if it is the world's. Call `poseMesh` first if it may be a moving one. */
export function findPose({ motion, pose }: Mesh): Pose | null {
  return motion ? motion.to : pose;
}

/** Takes a point from the frame of a mesh's shape to the world's, in place. */
export function placeCorner(corner: Vec3, mesh: Mesh): Vec3 {
  const pose = findPose(mesh);
  if (!pose) return corner;
  corner.x *= mesh.scale.x;
  corner.y *= mesh.scale.y;
  corner.z *= mesh.scale.z;
  return toWorld(corner, corner, pose);
}

/** The named part that a triangle belongs to, if any. */
export function findMeshPart({ parts, source }: Mesh, triangle: number): Mesh["parts"][number] | null {
  if (source.generator?.findPart) return parts[source.generator.findPart(triangle)] ?? null;
  let low = 0;
  let high = parts.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (parts[middle].firstTriangle <= triangle) low = middle + 1;
    else high = middle;
  }
  return low > 0 ? parts[low - 1] : null;
}

export function surfaceAt(mesh: Mesh, triangle: number): Surface {
  return findMeshPart(mesh, triangle)?.surface ?? mesh.surface;
}
