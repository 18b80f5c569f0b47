import RAPIER from "@dimforge/rapier3d-compat";
import { addMesh, createWorld, spawnCharacter, stepWorld } from "surefoot";
import { connectRapier } from "surefoot/rapier";
import { box, toMesh } from "../../testing/shapes.ts";
import { measureFresh } from "../fresh.ts";
import { measureInTurns } from "../meters.ts";
import type { Options, Report, Suite } from "../suite.ts";

const COLLIDERS = 5000;
const MAX_RATIO = 2;
const SETUPS = ["bare colliders", "on fixed bodies, beside a mesh", "with a filter", "one replaced each tick"] as const;

interface Job {
  setup: (typeof SETUPS)[number];
  options: Options;
}

/** Returns a Rapier world, and what the game does to it in each tick. */
function createPhysics(setup: Job["setup"]): { physics: RAPIER.World; step(): void } {
  const physics = new RAPIER.World({ x: 0, y: -20, z: 0 });
  physics.createCollider(RAPIER.ColliderDesc.cuboid(500, 1, 500).setTranslation(0, -1, 0));
  const addBlock = (i: number): RAPIER.Collider =>
    physics.createCollider(
      RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation(5 + 3 * (i % 70), 0.5, 3 * Math.floor(i / 70)),
      setup === "on fixed bodies, beside a mesh" ? physics.createRigidBody(RAPIER.RigidBodyDesc.fixed()) : undefined,
    );
  const blocks = Array.from({ length: COLLIDERS }, (_, i) => addBlock(i));
  physics.step();
  const step = (): void => {
    if (setup === "one replaced each tick") {
      physics.removeCollider(blocks[0], false);
      blocks[0] = addBlock(0);
    }
    physics.step();
  };
  return { physics, step };
}

function createLinkedTick(setup: Job["setup"]): () => void {
  const { physics, step } = createPhysics(setup);
  const world = createWorld();
  if (setup === "on fixed bodies, beside a mesh") addMesh(world, toMesh(box([0, 0, -9], [1, 1, -8])));
  connectRapier(world, physics, setup === "with a filter" ? { filter: ({ handle }) => handle !== -1 } : {});
  spawnCharacter(world).input.move.x = -0.01;
  return () => {
    step();
    stepWorld(world);
  };
}

function createControllerTick(setup: Job["setup"]): () => void {
  const { physics, step } = createPhysics(setup);
  const controller = physics.createCharacterController(0.01);
  const body = physics.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(0, 0.92, 0));
  const capsule = physics.createCollider(RAPIER.ColliderDesc.capsule(0.55, 0.35), body);
  return () => {
    controller.computeColliderMovement(capsule, { x: -0.001, y: -0.005, z: 0 });
    const [at, by] = [body.translation(), controller.computedMovement()];
    body.setNextKinematicTranslation({ x: at.x + by.x, y: at.y + by.y, z: at.z + by.z });
    step();
  };
}

export async function measureTicks({ setup, options }: Job): Promise<number[]> {
  await RAPIER.init();
  return measureInTurns([createLinkedTick(setup), createControllerTick(setup)], options);
}

async function run(options: Options): Promise<Report> {
  const jobs = SETUPS.map((setup) => ({ setup, options }));
  const results = await measureFresh(import.meta.url, measureTicks, jobs);
  const value = Math.max(...results.map(([ours, theirs]) => ours / theirs));
  return {
    rows: results.map(([ours, theirs], i) => ({ setup: SETUPS[i], "µs connected": ours, "µs, controller": theirs })),
    targets: [{ name: "A tick with connectRapier", value, atMost: MAX_RATIO, unit: "× one with Rapier's controller" }],
  };
}

export const suite: Suite = {
  name: "rapier",
  about: `One walker beside ${COLLIDERS} fixed Rapier colliders, with Rapier's step included.`,
  run,
};
