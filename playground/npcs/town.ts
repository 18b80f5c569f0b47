// The playground's NPCs. It needs no DOM, so that the page and the server run the same ones.
import { type Character, onBeforeTick, type Vec3, type World } from "surefoot";
import { mannequinMotion } from "surefoot/features";
import {
  type Crowd,
  createCrowd,
  explainNpc,
  findRandomPoint,
  type Navigation,
  type Npc,
  type NpcOptions,
  removeNpc,
  sendNpcTo,
  setTeam,
  spawnNpc,
  stepCrowd,
} from "surefoot/npc";

export interface Town {
  readonly crowd: Crowd;
  /** The four with parts of their own, and the colour of each, which no player wears. */
  readonly cast: readonly { name: string; color: string; npc: Npc }[];
  readonly extras: readonly Npc[];
  /** A line for each of the cast, on what it is doing and why. */
  explain(): string;
  /** Adds or removes wanderers until there are this many. */
  setExtras(count: number): void;
  /** Sends everyone but the zombies to a point. */
  send(point: Vec3): void;
  stop(): void;
}

/** Each is stepped and recorded in every tick, and on so small an island they get in each other's way. */
export const MAX_EXTRAS = 200;
/** Metres from the start: the nearest that anyone is put, if there is room, and the furthest. */
const CLEARING = 14;
const RANGE = 24;
const MAX_TRIES = 20;

const ZOMBIE = {
  behaviour: "aggressive",
  aggroOnSight: true,
  sightRange: 7,
} as const;

export function startTown(world: World, navigation: Navigation, start: Vec3): Town {
  const crowd = createCrowd(world, navigation);
  const random = { seed: 7 };
  const extras: Npc[] = [];

  /** A place outside the clearing, and on its far side from `shunned`. */
  function pick(shunned = start): Vec3 {
    const isUnfit = ({ x, z }: Vec3): boolean =>
      Math.hypot(x - start.x, z - start.z) < CLEARING ||
      (x - start.x) * (shunned.x - start.x) + (z - start.z) * (shunned.z - start.z) > 0;
    let point = start;
    for (let tries = 0; tries < MAX_TRIES && isUnfit(point); tries++) {
      point = findRandomPoint(navigation, start, random, { radius: RANGE }) ?? start;
    }
    return point;
  }
  const add = (options: NpcOptions): Npc => spawnNpc(crowd, { position: pick(), team: "town", ...options });
  const features = [mannequinMotion];
  const joinTown = (character: Character): void => setTeam(crowd, character, "town");
  const isBystander = ({ settings }: Character): boolean => settings.rescue;
  world.characters.filter(isBystander).forEach(joinTown);
  const civilian = add({ features, wanderWhenIdle: true, fleeOnSight: true, team: null });
  const lair = pick(civilian.character.state.position);
  const cast = [
    { name: "Civilian", color: "#f4f1e8", npc: civilian },
    { name: "Guard", color: "#27335c", npc: add({ features, patrol: [pick(), pick(), pick()], patrolPause: 1 }) },
    {
      name: "Slow zombie",
      color: "#6b8f4e",
      npc: add({ features, ...ZOMBIE, wanderWhenIdle: true, wanderRadius: 4, walkSpeed: 0.7, runSpeed: 1.4 }),
    },
    // Its round takes in the start, so that a player who stays there still meets it. It keeps away from the
    // civilian, whom it would chase for ever.
    {
      name: "Fast zombie",
      color: "#b4e019",
      npc: add({ features, ...ZOMBIE, position: lair, patrol: [start, lair], runSpeed: 4.5 }),
    },
  ];
  const stopTicking = onBeforeTick(world, () => stepCrowd(crowd));

  return {
    crowd,
    cast,
    extras,
    explain: () => cast.map(({ name, npc }) => `${name}: ${explainNpc(crowd, npc)}`).join("\n"),
    setExtras(count) {
      while (extras.length < Math.min(count, MAX_EXTRAS))
        extras.push(add({ features, wanderWhenIdle: true, wanderRadius: RANGE }));
      for (const npc of extras.splice(count)) removeNpc(crowd, npc);
    },
    send(point) {
      for (const npc of crowd.npcs)
        if (npc.settings.behaviour === "passive") sendNpcTo(crowd, npc, point, { gait: "run" });
    },
    stop() {
      stopTicking();
      for (const npc of [...crowd.npcs]) removeNpc(crowd, npc);
    },
  };
}
