// Small levels for tests of crates, and a judge of overlap that shares no code with theirs.
import {
  addMesh,
  type Crate,
  createShape,
  createWorld,
  listCrates,
  type Mesh,
  type MeshOptions,
  stepWorld,
  type Vec3,
  type World,
  type WorldEvent,
  type WorldOptions,
} from "surefoot";

type Triple = readonly [number, number, number];

export function at(x = 0, y = 0, z = 0): Vec3 {
  return { x, y, z };
}

/** A solid box between two corners. */
export function block([ax, ay, az]: Triple, [bx, by, bz]: Triple): MeshOptions {
  return {
    shape: createShape({ box: at(bx - ax, by - ay, bz - az) }),
    position: at((ax + bx) / 2, (ay + by) / 2, (az + bz) / 2),
  };
}

/** A floor at height 0, with a wall whose face is at x = 8. */
export function addYard(world: World): Mesh {
  addMesh(world, block([8, 0, -20], [9, 4, 20]));
  return addMesh(world, block([-40, -1, -20], [20, 0, 20]));
}

export function createYard(options?: WorldOptions): World {
  const world = createWorld(options);
  addYard(world);
  return world;
}

/** The most metres by which one of a y-up world's unturned crates is in another, or in a character. */
export function measureOverlap(world: World): number {
  const crates = listCrates(world).filter(({ state }) => state.yaw === 0);
  const between = ({ state: { position: a }, size: s }: Crate, { state: { position: b }, size: t }: Crate): number =>
    Math.min(
      (s.x + t.x) / 2 - Math.abs(a.x - b.x),
      a.y + s.y - b.y,
      b.y + t.y - a.y,
      (s.z + t.z) / 2 - Math.abs(a.z - b.z),
    );
  let deepest = 0;
  for (const crate of crates) {
    const { position: a } = crate.state;
    const { size } = crate;
    for (const other of crates) if (other !== crate) deepest = Math.max(deepest, between(crate, other));
    for (const { state, settings } of world.characters) {
      const { x, y, z } = state.position;
      const { radius } = settings;
      const gaps = [
        Math.abs(x - a.x) - size.x / 2,
        Math.max(a.y - (y + state.height - radius), y + radius - a.y - size.y),
        Math.abs(z - a.z) - size.z / 2,
      ];
      deepest = Math.max(deepest, radius - Math.hypot(...gaps.map((gap) => Math.max(0, gap))));
    }
  }
  return deepest;
}

/** Steps a world, and returns its events. It throws if a crate is ever in another, or in a character. */
export function runYard(world: World, seconds: number, each?: () => void): WorldEvent[] {
  const events: WorldEvent[] = [];
  for (let tick = 0; tick < seconds * world.tickRate; tick++) {
    each?.();
    stepWorld(world);
    events.push(...world.events);
    const overlap = world.up.y === 1 ? measureOverlap(world) : 0;
    if (overlap > 1e-3) throw new Error(`At tick ${world.tick} a crate is ${overlap} m in something.`);
  }
  return events;
}
