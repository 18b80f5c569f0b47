// Adds, changes and removes NPCs.

import { checkVec3 } from "../base/check.ts";
import { checkNames, mergeOptions, type OptionTable } from "../base/options.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";
import { type Character, createCharacter } from "../character/character.ts";
import type { Feature } from "../character/features/feature.ts";
import { type CharacterSettings, listSettings } from "../character/settings.ts";
import {
  type CharacterOptions,
  configureCharacter,
  removeCharacter,
  SPAWN_OPTIONS,
  spawnCharacter,
} from "../world/characters.ts";
import { checkFeatures } from "../world/world.ts";
import { checkTeam, noteMember, setTeam } from "./brain/teams.ts";
import { waitsForOwnGround } from "./locomotion/changes.ts";
import { endLeg } from "./locomotion/leg.ts";
import { groundNpc, liftWhileWaiting } from "./locomotion/rescue.ts";
import { adoptVec3, type Crowd, checkCrowd, checkNpc, type Npc } from "./npc.ts";
import { copyRoute, createNpcSettings, NPC_SETTINGS, type NpcSettings } from "./settings.ts";
import { chooseNavigation, fitNavigation } from "./sizes.ts";
import { createNpcState } from "./state.ts";
import { callUpright } from "./upright/bodies.ts";
import { checkSpawnUp } from "./upright/tilted.ts";

/** What `configureNpc` can change. */
export interface NpcChanges extends Partial<NpcSettings> {
  /** Points to walk round, in a loop. Default none. */
  patrol?: readonly Readonly<Vec3>[];
}

/**
 * An NPC's own settings, and those of its character, which default to what the navigation was baked for.
 * `features` are added to those that the navigation's links need.
 */
export type NpcOptions<Features extends readonly Feature[] = readonly Feature[]> = NpcChanges &
  CharacterOptions<Features> & {
    /** The soles of the feet, and its home. Default the origin. */
    position?: Readonly<Vec3>;
    /** The name of its team. Default null. Aggressive NPCs that have none leave each other alone. */
    team?: string | null;
  };

const NPC_CHANGES: OptionTable<NpcChanges> = {
  ...NPC_SETTINGS,
  patrol: { aka: "waypoints|patrol(Points|Route|Path)" },
};
/** Besides its character's settings. */
const NPC_OPTIONS: OptionTable = { ...SPAWN_OPTIONS, ...NPC_CHANGES, team: {} };

export function createNpc(crowd: Crowd, character: Character, settings: NpcSettings): Npc {
  const state = createNpcState(crowd.seed, character.id);
  state.teleports = character.state.teleports;
  const unfitted = { navigation: null, fitted: null, pathVersion: 0 };
  const npc: Npc = { character, settings: Object.freeze(settings), patrol: [], state, ...unfitted };
  npc.pathVersion = fitNavigation(crowd, npc)?.edition ?? 0;
  crowd.byCharacter.set(character, npc);
  noteMember(crowd, npc);
  return npc;
}

function findTopSpeed({ speed }: CharacterSettings, { walkSpeed, runSpeed }: NpcSettings): number {
  return Math.max(speed, walkSpeed, runSpeed);
}

/** Adds an NPC, with its feet on the surface. It is idle until it is told otherwise, or its settings say so. */
export function spawnNpc<const Features extends readonly Feature[] = []>(
  crowd: Crowd,
  options: NpcOptions<Features> = {} as NpcOptions<Features>,
): Npc<ReturnType<typeof spawnCharacter<Features>>> {
  checkCrowd("spawnNpc", crowd);
  const { world, navigation } = crowd;
  const { position = vec3(), features: own = [], team = null, patrol = [], speed, yaw, cell, userData } = options ?? {};
  checkFeatures("spawnNpc: features", own);
  const needed = navigation?.features.filter(({ name }) => !own.some((it) => it.name === name)) ?? [];
  const features = [...needed, ...own];
  checkNames("spawnNpc", options, { ...NPC_OPTIONS, ...listSettings(features) });
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const body = createCharacter("spawnNpc", 0, features, { ...navigation?.settings, ...given }).settings;
  // One who gives only `speed` means the NPC to go at it.
  const settings = mergeOptions(
    "spawnNpc",
    createNpcSettings(),
    { walkSpeed: speed, runSpeed: speed, ...given },
    NPC_SETTINGS,
  );
  checkVec3("spawnNpc: position", position);
  checkSpawnUp(world, position, body.radius, options.up);
  checkTeam("spawnNpc", team);
  const route = copyRoute("spawnNpc", patrol);
  const fitting = chooseNavigation(crowd.navigations, body);

  const top = findTopSpeed(body, settings);
  const home = adoptVec3(position);
  const character = spawnCharacter(world, { ...body, speed: top, position: home, yaw, cell, userData, features });
  const npc = createNpc(crowd, character as Character, settings);
  npc.patrol = route;
  copyVec3(npc.state.home, home);
  crowd.npcs.push(npc);
  setTeam(crowd, npc.character, team);
  callUpright(crowd, npc, null, () => {
    if (fitting && !waitsForOwnGround(fitting, npc)) groundNpc(crowd, fitting, npc);
    else liftWhileWaiting(crowd, npc);
  });
  return npc as ReturnType<typeof spawnNpc<Features>>;
}

/** Changes some of an NPC's settings, or its patrol. If any is faulty, none changes. */
export function configureNpc(crowd: Crowd, npc: Npc, changes: NpcChanges): void {
  checkNpc("configureNpc", crowd, npc);
  checkNames("configureNpc", changes, NPC_CHANGES);
  const settings = mergeOptions(
    "configureNpc",
    Object.assign(createNpcSettings(), npc.settings),
    changes,
    NPC_SETTINGS,
  );
  const { character, state } = npc;
  if (changes.patrol !== undefined) {
    npc.patrol = copyRoute("configureNpc", changes.patrol);
    state.patrolIndex = 0;
    if (state.activity === "patrol") callUpright(crowd, npc, null, () => endLeg(npc, "none"));
  }
  npc.settings = Object.freeze(settings);
  const speed = findTopSpeed(character.settings, settings);
  if (speed > character.settings.speed) configureCharacter(crowd.world, character, { speed });
}

/** Removes an NPC and its character. Removing it again does nothing. */
export function removeNpc(crowd: Crowd, npc: Npc): void {
  if (!npc?.character?.isRemoved) checkNpc("removeNpc", crowd, npc);
  removeCharacter(crowd.world, npc.character);
  const at = crowd.npcs.indexOf(npc);
  if (at >= 0) crowd.npcs.splice(at, 1);
}
