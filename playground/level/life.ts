// What game code adds to the island's plain data: a door, seats and bystanders. It needs no DOM.
import {
  type AddedLevel,
  addMovingMesh,
  type Character,
  isInTrigger,
  type Mesh,
  moveMesh,
  onBeforeTick,
  removeCharacter,
  removeMesh,
  spawnCharacter,
  type World,
} from "surefoot";
import { mannequinMotion } from "surefoot/features";
import { FACING } from "./builder.ts";
import { createDoor, DOOR_SHUT, DOOR_TRAVEL, DOOR_TRIGGER } from "./shed.ts";
import { workSeats } from "./wheel.ts";

export interface IslandLife {
  readonly door: Mesh;
  readonly bystanders: readonly Character[];
  /** Takes it all out of the world. */
  stop(): void;
}

/** Metres per second. */
const DOOR_SPEED = 4;
const BYSTANDERS = [
  { position: { x: 3.6, y: 0, z: -0.4 }, yaw: -0.5, canBeStoodOn: true },
  { position: { x: 4.4, y: 0, z: 0.6 }, yaw: -0.9, canBeStoodOn: true, height: 1.1, radius: 0.3 },
  { position: { x: -3.4, y: 0, z: -1 }, yaw: FACING.south, pushesSoftly: true },
];

/** Brings the island to life in a world that has it as `level`. */
export function startIslandLife(world: World, level: AddedLevel): IslandLife {
  const door = addMovingMesh(world, { ...createDoor(), name: "door", position: DOOR_SHUT });
  const bystanders = BYSTANDERS.map((options) =>
    spawnCharacter(world, { ...options, features: [mannequinMotion], rescue: true }),
  );
  const doormat = level.triggers.find(({ name }) => name === DOOR_TRIGGER);
  let opening = 0;

  const stopTicking = onBeforeTick(world, () => {
    const isWanted = world.characters.some((character) => doormat && isInTrigger(character, doormat));
    const before = opening;
    opening = Math.max(0, Math.min(opening + (isWanted ? DOOR_SPEED : -DOOR_SPEED) / world.tickRate, DOOR_TRAVEL));
    if (opening !== before) moveMesh(world, door, { position: { ...DOOR_SHUT, z: DOOR_SHUT.z + opening } });
    for (const character of world.characters) workSeats(world, level, character);
  });

  function stop(): void {
    stopTicking();
    removeMesh(world, door);
    for (const bystander of bystanders) removeCharacter(world, bystander);
  }
  return { door, bystanders, stop };
}
