// A cart for two. It is a character like any other, whose `vehicle` feature makes it turn on a circle.
import {
  attachCharacter,
  type Character,
  detachCharacter,
  onBeforeTick,
  spawnCharacter,
  type Vec3,
  type World,
} from "surefoot";
import { vehicle } from "../abilities/vehicle.ts";

/** Metres from the cart's feet: the driver's saddle, and the passenger's behind it. */
const SADDLES = [
  { position: { x: 0, y: 0.8, z: 0.25 }, drives: true },
  { position: { x: 0, y: 0.8, z: -0.5 }, drives: false },
];
/** Metres from its feet to those of a player who can get on. */
const REACH = 2;

export function spawnCart(world: World, place: { position: Vec3; yaw: number }): Character {
  return spawnCharacter(world, { ...place, radius: 0.7, height: 1.4, speed: 8, features: [vehicle], rescue: true });
}

/** Lets the button that takes a seat also get on and off the cart. Online, call it on the host. Returns what stops it. */
export function offerRides(world: World, cart: Character): () => void {
  const riders: (Character | null)[] = SADDLES.map(() => null);
  const holdingButton = new WeakSet<Character>();
  const isRiding = (it: Character | null): boolean =>
    it?.isRemoved === false && it.state.hold === "attached" && it.state.groundCharacter === cart.id;

  function getOn(player: Character): void {
    const [from, to] = [player.state.position, cart.state.position];
    const free = riders.indexOf(null);
    const isNear = Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z) <= REACH;
    if (free < 0 || !isNear || player.state.hold !== "free") return;
    attachCharacter(world, player, cart, SADDLES[free]);
    riders[free] = player;
  }

  return onBeforeTick(world, () => {
    for (const [saddle, rider] of riders.entries()) if (!isRiding(rider)) riders[saddle] = null;
    for (const player of world.characters) {
      if (!Reflect.get(player.input, "sit")) holdingButton.delete(player);
      else if (!holdingButton.has(player)) {
        holdingButton.add(player);
        if (isRiding(player)) detachCharacter(world, player);
        else getOn(player);
      }
    }
  });
}
