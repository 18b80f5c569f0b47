// A world and a Rapier world, joined as the docs advise.
import RAPIER from "@dimforge/rapier3d-compat";
import { createWorld, onBeforeTick, stepWorld, type World } from "surefoot";
import { connectRapier, type RapierLink, type RapierOptions } from "surefoot/rapier";
import { at } from "./moving.ts";

await RAPIER.init();
export const { ColliderDesc: Collider, RigidBodyDesc: Body } = RAPIER;

export interface Yard {
  world: World;
  physics: RAPIER.World;
  link: RapierLink;
  add(body: RAPIER.RigidBodyDesc, collider: RAPIER.ColliderDesc): RAPIER.RigidBody;
  /** A dynamic cube of 1 m. */
  crate(x: number, y: number, mass: number): RAPIER.RigidBody;
}

/** Both are empty. `beforeStep` runs just before each of Rapier's steps. */
export function connectWorlds(tickRate = 60, options: RapierOptions = {}, beforeStep?: () => void): Yard {
  const world = createWorld({ tickRate });
  const physics = new RAPIER.World(at(0, -20, 0));
  physics.timestep = 1 / tickRate;
  onBeforeTick(world, () => {
    beforeStep?.();
    physics.step();
  });
  const add: Yard["add"] = (description, collider) => {
    const body = physics.createRigidBody(description);
    physics.createCollider(collider, body);
    return body;
  };
  const crate: Yard["crate"] = (x, y, mass) =>
    add(Body.dynamic().setTranslation(x, y, 0), Collider.cuboid(0.5, 0.5, 0.5).setMass(mass));
  return { world, physics, link: connectRapier(world, physics, options), add, crate };
}

/** With a floor in Rapier, 100 m square. */
export function createYard(...settings: Parameters<typeof connectWorlds>): Yard {
  const yard = connectWorlds(...settings);
  yard.physics.createCollider(Collider.cuboid(50, 1, 50).setTranslation(0, -1, 0));
  stepWorld(yard.world);
  return yard;
}
