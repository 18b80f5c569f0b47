import { addGravityField, addMesh, createWorld, type Vec3 } from "surefoot";
import { rotateVec3, vec3 } from "surefoot/kit";
import { measureFresh } from "../fresh.ts";
import { createScene, type Scene } from "../scenes.ts";
import { startStroll, timeStrolls, WALKERS } from "../strolls.ts";
import type { Options, Report, Suite } from "../suite.ts";

/** With "planet", the level lies on one so large that it is flat, but each body's up turns on every tick. */
const KINDS = ["upright", "tilted", "planet"] as const;
const PLANET_RADIUS = 10_000;
const MAX_RATIO = 1.5;

/**
 * By 127°, about a level axis, so that the level has the same bearing in a character's own frame. Walls that run along
 * the axes are cheaper than others, whichever way is up.
 */
const TILT = { x: 0.8, y: 0, z: -0.4, w: Math.sqrt(0.2) };

function tilt(vector: Vec3): Vec3 {
  return rotateVec3(vec3(), vector, TILT);
}

type Kind = (typeof KINDS)[number];

function tiltPositions(positions: ArrayLike<number>): Float64Array {
  const turned = new Float64Array(positions.length);
  for (let at = 0; at < turned.length; at += 3) {
    const { x, y, z } = tilt({ x: positions[at], y: positions[at + 1], z: positions[at + 2] });
    turned.set([x, y, z], at);
  }
  return turned;
}

/** Returns what runs a second of wandering. All kinds walk the same routes. */
function startWandering({ mesh, starts }: Scene, kind: Kind, seed: number): () => void {
  const isTilted = kind === "tilted";
  const turn = (vector: Vec3): Vec3 => (isTilted ? tilt(vector) : vector);
  const world = createWorld(isTilted ? { up: tilt(vec3(0, 1, 0)) } : {});
  addMesh(world, { positions: isTilted ? tiltPositions(mesh.positions) : mesh.positions, indices: mesh.indices });
  if (kind === "planet")
    addGravityField(world, { position: { x: 0, y: -PLANET_RADIUS, z: 0 }, radius: 2 * PLANET_RADIUS });
  return startStroll(world, { starts, seed, turn });
}

export function measureKinds({ scene, options }: { scene: Scene; options: Options }): number[] {
  return timeStrolls(
    KINDS.map((kind) => startWandering(scene, kind, options.seed)),
    options.quick,
  );
}

async function run(options: Options): Promise<Report> {
  const scenes = await Promise.all(options.scenes.map((name) => createScene(name, WALKERS, options.level)));
  const results = await measureFresh(
    import.meta.url,
    measureKinds,
    scenes.map((scene) => ({ scene, options })),
  );
  const rows = results.map(([upright, tilted, planet], i) => ({
    scene: scenes[i].name,
    "µs upright": upright,
    "× tilted": tilted / upright,
    "× on a planet": planet / upright,
  }));
  const worst = (column: "× tilted" | "× on a planet"): number => Math.max(...rows.map((row) => row[column]));
  return {
    rows,
    targets: [
      { name: "A tilted step", value: worst("× tilted"), atMost: MAX_RATIO, unit: "× upright" },
      { name: "A step on a planet", value: worst("× on a planet"), atMost: MAX_RATIO, unit: "× upright" },
    ],
  };
}

export const suite: Suite = {
  name: "tilt",
  about: `CPU time of a step, as ${WALKERS} characters wander in a level that is upright, tilted or on a planet.`,
  run,
};
