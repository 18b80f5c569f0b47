// The simulation: a Rapier world with crates and a seesaw, and one character. It runs in Node as well.
import RAPIER from "@dimforge/rapier3d-compat";
import { type Character, createWorld, onBeforeTick, spawnCharacter, type World } from "surefoot";
import { connectRapier, type RapierLink } from "surefoot/rapier";

export interface Yard {
  world: World;
  physics: RAPIER.World;
  link: RapierLink;
  hero: Character;
}

const { ColliderDesc, RigidBodyDesc } = RAPIER;

/** x, y and z in metres, and kilograms. */
const CRATES = [
  [0, 0.5, 0, 20],
  [-4.6, 0.5, -2, 10],
  [-3.4, 0.5, -2, 10],
  [-4, 1.5, -2, 10],
  [2, 0.5, -3, 500],
];

function furnish(physics: RAPIER.World): void {
  physics.createCollider(ColliderDesc.cuboid(12, 0.5, 12).setTranslation(0, -0.5, 0));
  for (const [x, y, z, mass] of CRATES) {
    const body = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y, z));
    physics.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5).setMass(mass), body);
  }
  const pivot = RigidBodyDesc.dynamic().setTranslation(5, 0.5, 1).lockTranslations();
  const seesaw = physics.createRigidBody(pivot.enabledRotations(true, false, false));
  physics.createCollider(ColliderDesc.cuboid(0.8, 0.05, 3).setMass(40), seesaw);
}

export async function createYard(): Promise<Yard> {
  await RAPIER.init();
  const world = createWorld();
  const physics = new RAPIER.World({ x: 0, y: -world.gravity, z: 0 });
  physics.timestep = 1 / world.tickRate;
  furnish(physics);
  onBeforeTick(world, () => physics.step());
  const link = connectRapier(world, physics);
  const hero = spawnCharacter(world, { position: { x: 0, y: 0, z: 4 }, speed: 4, rescue: true });
  return { world, physics, link, hero };
}
