// What runs on the server alone. The library takes all of it to the pages, with no message of the game's own.
import { isInTrigger, listCrates, onBeforeTick, spawnCrate, tweenMesh, type World } from "surefoot";
import { setLabel } from "surefoot/net";
import { offerRides, spawnCart } from "./cart.ts";
import { createLevel, LIFT } from "./level.ts";

const LIFT_UP = { ...LIFT.position, y: 1.4 };

export function createGame(): World {
  const { world, lift, plate } = createLevel();
  spawnCrate(world, { position: { x: -3, y: 0, z: -2 } });
  spawnCrate(world, { position: { x: -3, y: 1, z: -2 }, size: 0.7 });

  const cart = spawnCart(world, { position: { x: 7, y: 0, z: -2 }, yaw: 0 });
  setLabel(cart, { isCart: true });
  offerRides(world, cart);

  onBeforeTick(world, () => {
    const isPressed = [...world.characters, ...listCrates(world)].some((body) => isInTrigger(body, plate));
    tweenMesh(world, lift, { position: isPressed ? LIFT_UP : LIFT.position }, { seconds: 4 });
  });
  return world;
}
