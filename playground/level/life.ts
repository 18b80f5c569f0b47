// What game code adds to the island's plain data: a door, a lift, crates, a cart and bystanders. It needs no DOM.
import {
  type AddedLevel,
  addMovingMesh,
  type Character,
  isInTrigger,
  listCrates,
  type Mesh,
  onBeforeTick,
  removeCharacter,
  removeCrate,
  removeMesh,
  spawnCharacter,
  spawnCrate,
  tweenMesh,
  type World,
} from "surefoot";
import { mannequinMotion } from "surefoot/features";
import { setLabel } from "surefoot/net";
import { offerRides, spawnCart } from "../../examples/multiplayer/cart.ts";
import { FACING } from "./builder.ts";
import { CART_PARK } from "./green.ts";
import { createDeck } from "./machines.ts";
import { createDoor, DOOR_OPEN, DOOR_SHUT, DOOR_TRIGGER } from "./shed.ts";
import { CRATES, LIFT_DOWN, LIFT_UP, PLATE_TRIGGER } from "./yard.ts";

export interface IslandLife {
  readonly door: Mesh;
  readonly lift: Mesh;
  readonly cart: Character;
  readonly bystanders: readonly Character[];
  /** Takes it all out of the world. */
  stop(): void;
}

/** The meshes that game code moves. */
export const MOVERS = {
  door: { ...createDoor(), name: "door", key: "shed door", position: DOOR_SHUT },
  lift: { ...createDeck(), name: "lift", key: "yard lift", position: LIFT_DOWN },
};

const DOOR_SECONDS = 0.4;
/** Seconds for the lift's way, and between one start and the next. */
const LIFT_SECONDS = { travel: 2.5, turn: 5 };
const BYSTANDERS = [
  { position: { x: 3.6, y: 0, z: -0.4 }, yaw: -0.5, canBeStoodOn: true },
  { position: { x: 4.4, y: 0, z: 0.6 }, yaw: -0.9, canBeStoodOn: true, height: 1.1, radius: 0.3 },
  { position: { x: -3.4, y: 0, z: -1 }, yaw: FACING.south, pushesSoftly: true },
];

/** A client's world needs these too. The host sends it the rest. */
export function addMovers(world: World): Record<keyof typeof MOVERS, Mesh> {
  return { door: addMovingMesh(world, MOVERS.door), lift: addMovingMesh(world, MOVERS.lift) };
}

/** Brings the island to life in a world that has it as `level`. */
export function startIslandLife(world: World, level: AddedLevel): IslandLife {
  const { door, lift } = addMovers(world);
  for (const options of CRATES) spawnCrate(world, options);
  const bystanders = BYSTANDERS.map((options) =>
    spawnCharacter(world, { ...options, features: [mannequinMotion], rescue: true }),
  );
  const cart = spawnCart(world, CART_PARK);
  setLabel(cart, { isCart: true });

  function isPressed(name: string): boolean {
    const trigger = level.triggers.find((it) => it.name === name);
    return [...world.characters, ...listCrates(world)].some((body) => trigger && isInTrigger(body, trigger));
  }

  let pressedTicks = 0;
  const stopRides = offerRides(world, cart);
  // Sending a mesh where it is already going does nothing, so neither needs to remember what it was told.
  const stopMachines = onBeforeTick(world, () => {
    tweenMesh(world, door, { position: isPressed(DOOR_TRIGGER) ? DOOR_OPEN : DOOR_SHUT }, { seconds: DOOR_SECONDS });
    pressedTicks = isPressed(PLATE_TRIGGER) ? pressedTicks + 1 : 0;
    const isUp = Math.floor(pressedTicks / (LIFT_SECONDS.turn * world.tickRate)) % 2 === 1;
    tweenMesh(world, lift, { position: isUp ? LIFT_UP : LIFT_DOWN }, { seconds: LIFT_SECONDS.travel });
  });

  function stop(): void {
    stopRides();
    stopMachines();
    for (const mesh of [door, lift]) removeMesh(world, mesh);
    for (const crate of listCrates(world)) removeCrate(world, crate);
    for (const character of [cart, ...bystanders]) removeCharacter(world, character);
  }
  return { door, lift, cart, bystanders, stop };
}
