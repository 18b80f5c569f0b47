// Small tools for tests of platforms and crowds.
import { getMeshPose, type Mesh, type Quat, stepWorld, type Vec3, type World, type WorldEvent } from "surefoot";
import { box, type Point, type TriangleMesh, toMesh } from "./shapes.ts";

export const RATES = [20, 60, 144];

export function at(x: number, y: number, z: number): Vec3 {
  return { x, y, z };
}

export function block(min: Point, max: Point): TriangleMesh {
  return toMesh(box(min, max));
}

/** A square slab, 0.2 m thick, whose top is at y = 0. */
export function slab(half = 2): TriangleMesh {
  return block([-half, -0.2, -half], [half, 0, half]);
}

export function turn(axis: "x" | "y" | "z", radians: number): Quat {
  return { x: 0, y: 0, z: 0, [axis]: Math.sin(radians / 2), w: Math.cos(radians / 2) };
}

/** Runs for that long, calls `afterTick` after each tick, and returns every event. */
export function play(world: World, seconds: number, afterTick?: () => void): WorldEvent[] {
  const events: WorldEvent[] = [];
  for (let left = Math.round(seconds * world.tickRate); left > 0; left--) {
    stepWorld(world);
    events.push(...world.events);
    afterTick?.();
  }
  return events;
}

/** The types of the events, without those that a spawn or teleport caused. */
export function typesOf(events: readonly WorldEvent[]): string[] {
  return events.filter((event) => !("placement" in event && event.placement)).map(({ type }) => type);
}

function rotate({ x, y, z }: Vec3, q: Quat): Vec3 {
  const along = 2 * (q.x * x + q.y * y + q.z * z);
  const keep = 2 * q.w * q.w - 1;
  return at(
    keep * x + along * q.x + 2 * q.w * (q.y * z - q.z * y),
    keep * y + along * q.y + 2 * q.w * (q.z * x - q.x * z),
    keep * z + along * q.z + 2 * q.w * (q.x * y - q.y * x),
  );
}

/** A point of the world, as a moving mesh sees it now. */
export function seenFrom(world: World, mesh: Mesh, point: Vec3): Vec3 {
  const { position, rotation } = getMeshPose(world, mesh);
  return rotate(at(point.x - position.x, point.y - position.y, point.z - position.z), { ...rotation, w: -rotation.w });
}

/** A moving mesh's triangles where they are now. */
export function poseTriangles(world: World, mesh: Mesh, { positions, indices }: TriangleMesh): TriangleMesh {
  const { position, rotation } = getMeshPose(world, mesh);
  const posed = positions.slice();
  for (let i = 0; i < posed.length; i += 3) {
    const { x, y, z } = rotate(at(posed[i], posed[i + 1], posed[i + 2]), rotation);
    posed[i] = x + position.x;
    posed[i + 1] = y + position.y;
    posed[i + 2] = z + position.z;
  }
  return { positions: posed, indices };
}

/** How deep (m) the two most overlapping characters of the default size are in each other. */
export function deepestPair({ characters }: World): number {
  let deepest = 0;
  for (const [i, { state, settings }] of characters.entries()) {
    const a = state.position;
    for (let j = 0; j < i; j++) {
      const b = characters[j].state.position;
      if (Math.abs(a.x - b.x) > 2 * settings.radius) continue;
      const up = Math.max(0, Math.abs(a.y - b.y) - (state.height - 2 * settings.radius));
      deepest = Math.max(deepest, 2 * settings.radius - Math.hypot(a.x - b.x, up, a.z - b.z));
    }
  }
  return deepest;
}

/** A world's mesh, by its place in the order of adding. */
export function meshAt(world: World, place: number): Mesh {
  return [...world.meshes.values()][place];
}
