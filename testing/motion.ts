// A small motion table, and characters to play it on.

import type { Clip, MotionTable } from "../src/animation/index.ts";
import type { MotionLink } from "../src/animation/table.ts";
import { copyVec3 } from "../src/base/vector.ts";
import { startStep } from "../src/character/step.ts";
import { createMotion, listQueuedClips, type Motion, type MotionState } from "../src/features/index.ts";
import {
  addMesh,
  type Character,
  type CharacterOptions,
  createWorld,
  getFeatureState,
  spawnCharacter,
  stepWorld,
  type World,
  type WorldEvent,
} from "../src/index.ts";
import { floor, type Shape, toMesh } from "./shapes.ts";

const LINKS = [
  "ready>walk",
  "walk>ready",
  "ready>run",
  "run>fall",
  "fall>ready",
  "fall>run",
  "ready>wave",
  "ready>combat",
];

function stride(name: string, duration: number, speed: number, left: number): Clip {
  const markers = [
    { name: "leftFootstep", time: left * duration },
    { name: "rightFootstep", time: (left + 0.5) * duration },
  ];
  return { name, duration, speed, markers };
}

/** Each link's clip is named after its ends, and lasts a second if it leads to `fall`, and otherwise a quarter. */
export function createTable(): MotionTable {
  const links = LINKS.map((clip): MotionLink => ({ from: clip.split(">")[0], to: clip.split(">")[1], clip }));
  return {
    clips: [
      ...["ready", "fall", "sit", "combat ready", "punch"].map((name) => ({ name, duration: 1 })),
      ...LINKS.map((name) => ({ name, duration: name.endsWith("fall") ? 1 : 0.25 })),
      stride("walk", 1, 1.5, 0.1),
      stride("run", 0.6, 4, 0.3),
      stride("combat walk", 1, 1.5, 0.1),
      { name: "roll", duration: 1, root: [{ time: 0 }, { time: 1, z: 3 }] },
      { name: "about turn", duration: 0.5, root: [{ time: 0 }, { time: 0.5, yaw: Math.PI }] },
    ],
    stances: {
      relaxed: {
        cycles: {
          ready: { clip: "ready" },
          walk: { clip: "walk" },
          run: { clip: "run" },
          fall: { clip: "fall" },
          sit: { clip: "sit", restricted: true },
        },
        links,
      },
      combat: { cycles: { ready: { clip: "combat ready" }, walk: { clip: "combat walk" } } },
    },
  };
}

export interface Actor {
  world: World;
  character: Character;
  motion: Motion;
  state: MotionState;
  /** Every event of its world so far. */
  events: WorldEvent[];
  /** Runs ticks, and returns each command that was shown, without repeats. */
  run(ticks: number): string[];
  /** The names of its queued clips. */
  queue(): string[];
}

type ActorOptions = CharacterOptions & { table?: MotionTable; motion?: Motion; level?: Shape };

export function createActor(options: ActorOptions = {}): Actor {
  const { table = createTable(), motion = createMotion(table), features = [] } = options;
  const world = createWorld();
  addMesh(world, toMesh(options.level ?? floor({ x: [-100, 100], z: [-100, 100] })));
  const character = spawnCharacter(world, { speed: 4, ...options, features: [...features, motion] }) as Character;
  const state = getFeatureState(character, motion);
  const events: WorldEvent[] = [];
  function run(ticks: number): string[] {
    const shown: string[] = [];
    for (let tick = 0; tick < ticks; tick++) {
      stepWorld(world);
      events.push(...world.events);
      if (shown.at(-1) !== state.playing) shown.push(state.playing);
    }
    return shown;
  }
  return {
    world,
    character,
    motion,
    state,
    events,
    run,
    queue: () => listQueuedClips(character).map(({ name }) => name),
  };
}

/** Stands in for the network for one tick: the remote gets the owner's contact and, if `hears`, its shared state. */
export function mirror(owner: Actor, remote: Actor, hears = true): void {
  const { position, velocity, support, speed, smoothSpeed, peakY, yaw } = owner.character.state;
  const { character } = remote;
  character.state.hold = "remote";
  for (const key of hears ? (owner.motion.shared ?? []) : []) {
    Object.assign(remote.state, { [key]: owner.state[key as keyof MotionState] });
  }
  remote.run(1);
  const step = startStep(remote.world, character);
  Object.assign(character.state, { support, speed, smoothSpeed, peakY, yaw });
  copyVec3(character.state.position, position);
  copyVec3(character.state.velocity, velocity);
  character.runner?.finish(Object.assign(step, { isRemote: true }));
}
