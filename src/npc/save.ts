// A saved crowd is a snapshot of its world with one more part, so the two can never be restored out of step.

import { prepareFill } from "../base/fields.ts";
import { listFields, readValues, writeValues } from "../base/layout.ts";
import { mergeOptions, readOptions } from "../base/options.ts";
import { copyVec3, type Vec3, vec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { findCharacter } from "../character/stage.ts";
import { decodeSnapshot } from "../world/snapshot/format.ts";
import type { MissingItem } from "../world/snapshot/keys.ts";
import { applyStoredSnapshot, storeSnapshot } from "../world/snapshot/snapshot.ts";
import { checkKeptNames, pickKept, RESTORE_OPTIONS, type RestoreOptions } from "../world/snapshot/tuning.ts";
import { checkBetweenTicks } from "../world/world.ts";
import { listTeams, restoreTeams } from "./brain/teams.ts";
import { dropRemoved } from "./drive.ts";
import { keepPath } from "./locomotion/changes.ts";
import { findMover } from "./locomotion/drivers.ts";
import { restoreObstacles, type SavedObstacles, saveObstacles } from "./navigation/obstacles/obstacles.ts";
import { advancePathSearch, beginPathSearch } from "./navigation/paths/search.ts";
import { reviveCorridor, storeCorridor } from "./navigation/paths/stored.ts";
import { type Crowd, checkCrowd, type Npc } from "./npc.ts";
import { CROWD_SETTINGS, createCrowdSettings, createNpcSettings, NPC_SETTINGS, type NpcSettings } from "./settings.ts";
import { fitNavigation } from "./sizes.ts";
import { createNpc } from "./spawn.ts";
import { createNpcState, type NpcState } from "./state.ts";
import { callUpright } from "./upright/bodies.ts";

const PART = "crowd";
const VERSION = 1;

interface SavedCrowd {
  tick: number;
  navigationWait: number;
  seed: number;
  settings: Crowd["settings"];
  /** Ids. */
  queue: number[];
  /** The search in progress is begun again and given the same work. */
  search: { isOn: boolean; from: Vec3; to: Vec3; work: number };
}

interface SavedNpc {
  id: number;
  /** Three numbers a point. */
  patrol: number[];
  settings: NpcSettings;
  /** With no link in its corridor, so that every NPC has the same fields. */
  state: NpcState;
  /** The link that it is crossing, or null, as JSON. */
  link: string;
}

/** The first value of the part, as JSON. Fields are matched by name, so that later versions can add some. */
interface Header {
  crowdFields: string[];
  npcFields: string[];
  teams: [id: number, team: string][];
  /** Those of the world. Early saves have none. */
  obstacles?: SavedObstacles;
}

function describeCrowd({ tick, navigationWait, seed, queue, search, isSearching, settings }: Crowd): SavedCrowd {
  const waiting = queue.filter(({ character }) => !character.isRemoved);
  const isOn = isSearching && waiting[0] === queue[0];
  return {
    tick,
    navigationWait,
    seed,
    settings: Object.assign(createCrowdSettings(), settings),
    queue: waiting.map(({ character }) => character.id),
    search: {
      isOn,
      from: isOn ? copyVec3(vec3(), search.from) : vec3(),
      to: isOn ? copyVec3(vec3(), search.to) : vec3(),
      // One that a rebuild has outdated is about to begin again.
      work: isOn && search.version === queue[0]?.navigation?.edition ? search.work : 0,
    },
  };
}

function describeNpc({ character, patrol, settings, state, navigation }: Npc): SavedNpc {
  return {
    id: character.id,
    patrol: patrol.flatMap(({ x, y, z }) => [x, y, z]),
    settings,
    state: { ...state, corridor: { ...storeCorridor(navigation, state.corridor), link: null } },
    link: JSON.stringify(state.corridor.link),
  };
}

function createSavedNpc(): SavedNpc {
  return { id: 0, patrol: [], settings: createNpcSettings(), state: createNpcState(0, 0), link: "null" };
}

/** Saves a crowd together with its world, as `saveWorld` does. It leaves out the level and the navigation. */
export function saveCrowd(crowd: Crowd): Uint8Array {
  checkCrowd("saveCrowd", crowd);
  checkBetweenTicks("saveCrowd", crowd.world);
  dropRemoved(crowd);
  const { world, npcs } = crowd;
  // A rebuild may have ended since the last step, and a save holds only paths on the mesh as it is.
  for (const npc of npcs) {
    const { navigation, pathVersion } = npc;
    if (navigation && pathVersion !== navigation.edition)
      callUpright(crowd, npc, null, () => keepPath(navigation, npc));
  }
  const record = describeCrowd(crowd);
  const header: Header = {
    crowdFields: listFields(record),
    npcFields: listFields(createSavedNpc()),
    teams: listTeams(crowd),
    obstacles: saveObstacles(world),
  };
  const values = readValues([JSON.stringify(header)], record);
  for (const npc of npcs) readValues(values, describeNpc(npc));
  return storeSnapshot(world, { name: PART, version: VERSION, values });
}

function reviveNpc(crowd: Crowd, { id, patrol, settings, state, link }: SavedNpc): Npc {
  const character = findCharacter(crowd.world, id) as Character;
  const npc = crowd.byCharacter.get(character) ?? createNpc(crowd, character, settings);
  npc.settings = Object.freeze(settings);
  const navigation = fitNavigation(crowd, npc);
  const corridor = reviveCorridor(navigation, state.corridor);
  npc.pathVersion = navigation?.edition ?? 0;
  npc.patrol = Array.from({ length: patrol.length / 3 }, (_, i) => vec3(...patrol.slice(3 * i, 3 * i + 3)));
  npc.state.corridor.link = null;
  writeValues(npc.state, readValues([], { ...state, corridor }));
  npc.state.corridor.link = JSON.parse(link);
  return npc;
}

function reviveCrowd(crowd: Crowd, { queue, search, settings, ...counts }: SavedCrowd, npcs: SavedNpc[]): void {
  const byId = new Map(npcs.map((saved) => [saved.id, reviveNpc(crowd, saved)]));
  Object.assign(crowd, counts, { settings: Object.freeze(settings), steppedAt: crowd.world.tick });
  crowd.npcs.length = 0;
  crowd.queue.length = 0;
  for (const npc of byId.values()) crowd.npcs.push(npc);
  for (const npc of queue.flatMap((id) => byId.get(id) ?? [])) crowd.queue.push(npc);
  const navigation = crowd.queue[0]?.navigation ?? null;
  crowd.isSearching = search.isOn && navigation !== null;
  if (!navigation || !crowd.isSearching) return;
  beginPathSearch(navigation, crowd.search, search.from, search.to, {
    character: findMover(crowd.world, crowd.queue[0].character),
  });
  advancePathSearch(navigation, crowd.search, search.work);
}

/**
 * Takes a crowd and its world to what `saveCrowd` gave. With the same level and navigation, it goes on exactly as it
 * did. It returns what `restoreWorld` does. Handles stay valid. Bytes that cannot be used throw, and change nothing.
 */
export function restoreCrowd(crowd: Crowd, bytes: Uint8Array, options: RestoreOptions = {}): MissingItem[] {
  checkCrowd("restoreCrowd", crowd);
  checkBetweenTicks("restoreCrowd", crowd.world);
  const { keepSettings } = readOptions("restoreCrowd", options, RESTORE_OPTIONS);
  const owners = [crowd, ...crowd.npcs, ...crowd.world.characters];
  checkKeptNames("restoreCrowd", keepSettings, crowd.npcs.length > 0 ? owners.map(({ settings }) => settings) : []);
  const snapshot = decodeSnapshot("restoreCrowd", bytes);
  const part = snapshot.parts.find(({ name }) => name === PART);
  if (!part) throw new TypeError("restoreCrowd: that snapshot holds no crowd. Pass the bytes that saveCrowd returned.");
  const { version, values } = part;
  if (version > VERSION) {
    throw new RangeError(`restoreCrowd: the crowd is in format ${version}, newer than ${VERSION}. Upgrade surefoot.`);
  }
  const { crowdFields, npcFields, teams, obstacles }: Header = JSON.parse(values[0] as string);
  const saved = describeCrowd(crowd);
  prepareFill(saved, crowdFields)("restoreCrowd: the crowd", values.slice(1, 1 + crowdFields.length));
  Object.assign(saved.settings, pickKept(crowd.settings, keepSettings));
  mergeOptions("restoreCrowd", createCrowdSettings(), saved.settings, CROWD_SETTINGS);
  const ids = new Set(snapshot.characters.map(({ id }) => id));
  const live = crowd.npcs.filter(({ character }) => !character.isRemoved);
  const present = new Map(live.map(({ character, settings }) => [character.id, settings]));
  const npcs: SavedNpc[] = [];
  for (let at = 1 + crowdFields.length; at < values.length; at += npcFields.length) {
    const npc = createSavedNpc();
    prepareFill(npc, npcFields)("restoreCrowd: an NPC", values.slice(at, at + npcFields.length));
    Object.assign(npc.settings, pickKept(present.get(npc.id) ?? {}, keepSettings));
    mergeOptions("restoreCrowd", createNpcSettings(), npc.settings, NPC_SETTINGS);
    if (!ids.has(npc.id)) throw new RangeError(`restoreCrowd: NPC ${npc.id} has no character in the snapshot.`);
    npcs.push(npc);
  }

  // NPCs were given these unasked, so the game cannot be expected to have listed them.
  for (const feature of crowd.navigation?.features ?? []) {
    if (!crowd.world.features.has(feature.name)) crowd.world.features.set(feature.name, feature);
  }
  const ofWorld = { ...snapshot, parts: snapshot.parts.filter((it) => it !== part) };
  const missing = applyStoredSnapshot(crowd.world, ofWorld, bytes, keepSettings);
  reviveCrowd(crowd, saved, npcs);
  restoreTeams(crowd, teams);
  if (obstacles) restoreObstacles(crowd.world, obstacles);
  return missing;
}
