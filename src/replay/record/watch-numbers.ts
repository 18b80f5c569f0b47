// The quick way to see which of a character's numbers and booleans have changed. Fields are read by name, since V8
// takes several times as long over a stored key. Any field that is not named here is still seen, by that slower way.

import type { Value } from "../../base/layout.ts";
import type { Vec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { climb, crouch, doubleJump, fly, mantle, swim } from "../../features/index.ts";
import type { Haul } from "../../kit/haul.ts";
import { BOOLEAN, CHARACTER, KIND_BITS, NUMBER, reserve, type Tape } from "./tape.ts";

type BuiltIn = {
  climb: typeof climb;
  crouch: typeof crouch;
  doubleJump: typeof doubleJump;
  fly: typeof fly;
  mantle: typeof mantle;
  swim: typeof swim;
};
type States = { [Name in keyof BuiltIn]: NonNullable<BuiltIn[Name]["state"]> };

/** It serves any character that has all its fields. */
interface Reader {
  readonly fields: readonly string[];
  /** Puts them in `now`, in that order, from `at` on. */
  read(at: number, states: States, input: Record<string, unknown>): void;
}

export interface QuickPlan {
  readonly readers: readonly Reader[];
  readonly fields: readonly string[];
  /** The tape's code for each. */
  readonly codes: Int32Array;
}

/** What every character has, in the order of `readOwn`. */
const OWN_FIELDS = [
  ...["input.move", "input.face", "input.aim", "state.position", "state.velocity"],
  ...["state.groundNormal", "state.groundVelocity", "state.anchor"],
]
  .flatMap((vector) => [`${vector}.x`, `${vector}.y`, `${vector}.z`])
  .concat(
    ...["yaw", "height", "speed", "smoothSpeed", "groundMesh", "groundTriangle", "contactDrop", "buttons", "coyoteTime"]
      .concat("jumpBufferTime", "stunTime", "peakY", "wedgedTicks", "crushedBy", "teleports")
      .concat("onEdge", "isJumping", "hasFallenOut", "isSteering")
      .map((key) => `state.${key}`),
    "input.jump",
  );

const BOOLEAN_NAME = /^input\.|\.(is|was)[A-Z]/;
const HAUL = ["target.x", "target.y", "target.z", "mesh", "isUnderWay", "timeLeft"];

function within(prefix: string, keys: readonly string[]): string[] {
  return keys.map((key) => `${prefix}.${key}`);
}

const READERS: readonly Reader[] = [
  {
    fields: ["input.sprint"],
    read(at, _, input): void {
      now[at] = input.sprint ? 1 : 0;
    },
  },
  {
    fields: ["input.crouch", ...within("state.features.crouch", ["isLow", "isOrdered"])],
    read(at, { crouch: own }, input): void {
      now[at] = input.crouch ? 1 : 0;
      now[at + 1] = own.isLow ? 1 : 0;
      now[at + 2] = own.isOrdered ? 1 : 0;
    },
  },
  {
    fields: ["input.fly", "state.features.fly.wasAsked"],
    read(at, { fly: own }, input): void {
      now[at] = input.fly ? 1 : 0;
      now[at + 1] = own.wasAsked ? 1 : 0;
    },
  },
  {
    fields: within("state.features.doubleJump", ["used", "isOffered"]),
    read(at, { doubleJump: own }): void {
      now[at] = own.used;
      now[at + 1] = own.isOffered ? 1 : 0;
    },
  },
  { fields: within("state.features.mantle", HAUL), read: (at, { mantle: own }): void => readHaul(at, own) },
  {
    fields: within("state.features.swim", ["depth", "current.x", "current.y", "current.z", ...within("haul", HAUL)]),
    read(at, { swim: own }): void {
      now[at] = own.depth;
      readVector(at + 1, own.current);
      readHaul(at + 4, own.haul);
    },
  },
  {
    fields: within("state.features.climb", [
      "mesh",
      "waitTime",
      "facing.x",
      "facing.y",
      "facing.z",
      ...within("haul", HAUL),
    ]),
    read(at, { climb: own }): void {
      now[at] = own.mesh;
      now[at + 1] = own.waitTime;
      readVector(at + 2, own.facing);
      readHaul(at + 5, own.haul);
    },
  },
];

const now = new Float64Array(OWN_FIELDS.length + READERS.flatMap(({ fields }) => fields).length);

function readOwn({ input, state }: Character): void {
  const { move, face, aim } = input;
  const { position, velocity, groundNormal, groundVelocity, anchor } = state;
  readVector(0, move);
  readVector(3, face);
  readVector(6, aim);
  readVector(9, position);
  readVector(12, velocity);
  readVector(15, groundNormal);
  readVector(18, groundVelocity);
  readVector(21, anchor);
  now[24] = state.yaw;
  now[25] = state.height;
  now[26] = state.speed;
  now[27] = state.smoothSpeed;
  now[28] = state.groundMesh;
  now[29] = state.groundTriangle;
  now[30] = state.contactDrop;
  now[31] = state.buttons;
  now[32] = state.coyoteTime;
  now[33] = state.jumpBufferTime;
  now[34] = state.stunTime;
  now[35] = state.peakY;
  now[36] = state.wedgedTicks;
  now[37] = state.crushedBy;
  now[38] = state.teleports;
  now[39] = state.onEdge ? 1 : 0;
  now[40] = state.isJumping ? 1 : 0;
  now[41] = state.hasFallenOut ? 1 : 0;
  now[42] = state.isSteering ? 1 : 0;
  now[43] = input.jump ? 1 : 0;
}

function readVector(at: number, { x, y, z }: Vec3): void {
  now[at] = x;
  now[at + 1] = y;
  now[at + 2] = z;
}

function readHaul(at: number, haul: Haul): void {
  readVector(at, haul.target);
  now[at + 3] = haul.mesh;
  now[at + 4] = haul.isUnderWay ? 1 : 0;
  now[at + 5] = haul.timeLeft;
}

/** `all` are the names of a character's fields, and `initial` their first values. */
export function planQuickFields(all: readonly string[], initial: readonly Value[]): QuickPlan {
  const typeOf = (name: string): string => typeof initial[all.indexOf(name)];
  // A game's own feature may have taken one of these names for another type.
  const fits = (name: string): boolean => typeOf(name) === (BOOLEAN_NAME.test(name) ? "boolean" : "number");
  const readers = READERS.filter((reader) => reader.fields.every(fits));
  const fields = [...OWN_FIELDS, ...readers.flatMap((reader) => reader.fields)];
  const toCode = (name: string): number =>
    (all.indexOf(name) << KIND_BITS) | (typeOf(name) === "boolean" ? BOOLEAN : NUMBER);
  return { readers, fields, codes: Int32Array.from(fields, toCode) };
}

/**
 * Opens a character's list on the tape, and writes the numbers that differ from `seen`, which it brings up to date.
 * As for `hashWorld`, 0 and -0 are the same.
 */
export function writeNumbers(tape: Tape, character: Character, plan: QuickPlan, seen: Float64Array): void {
  const { readers, codes: fieldCodes } = plan;
  const states = character.state.features as States;
  const input = character.input as unknown as Record<string, unknown>;
  readOwn(character);
  let count = OWN_FIELDS.length;
  for (let i = 0; i < readers.length; i++) {
    readers[i].read(count, states, input);
    count += readers[i].fields.length;
  }

  reserve(tape, count + 1);
  const { codes, numbers } = tape;
  let at = tape.length;
  codes[at] = CHARACTER;
  numbers[at++] = character.id;
  for (let i = 0; i < count; i++) {
    if (now[i] === seen[i]) continue;
    seen[i] = now[i];
    codes[at] = fieldCodes[i];
    numbers[at++] = now[i];
  }
  tape.length = at;
}
