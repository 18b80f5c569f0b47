export { checkSight, getTeam, type Sight, setTeam } from "./brain/sight.ts";
export { type CrowdOptions, createCrowd, setNavigation, stepCrowd } from "./crowd.ts";
export { explainNpc } from "./explain.ts";
export { type UnburyOptions, unburyCharacter } from "./locomotion/surface.ts";
export { bakeNavigationInWorker, type WorkerNavigationOptions } from "./navigation/background.ts";
export { bakeNavigation, updateNavigation } from "./navigation/bake.ts";
export {
  type Corridor,
  type CorridorStatus,
  createCorridor,
  followCorridor,
  listCorridorPoints,
  setCorridor,
} from "./navigation/corridor.ts";
export { loadNavigation, saveNavigation } from "./navigation/format.ts";
export type { LinkKind, NavigationLink } from "./navigation/mesh.ts";
export type { Navigation } from "./navigation/navigation.ts";
export { getNavigationOverlay, type NavigationOverlay } from "./navigation/overlay.ts";
export {
  findNearestPoint,
  findPath,
  findRandomPoint,
  type Path,
  type RandomPointOptions,
  readPath,
} from "./navigation/path.ts";
export type { NavigationOptions } from "./navigation/profile.ts";
export {
  advancePathSearch,
  beginPathSearch,
  createPathSearch,
  type PathOptions,
  type PathSearch,
  type PathStatus,
} from "./navigation/search.ts";
export {
  type Activity,
  type Crowd,
  findNpc,
  type Gait,
  getGait,
  type Npc,
  type NpcState,
  type Outcome,
} from "./npc.ts";
export {
  beginInteraction,
  canInteract,
  fleeFromCharacter,
  followCharacter,
  provokeNpc,
  type SendOptions,
  sendNpcTo,
  stopNpc,
} from "./orders.ts";
export { restoreCrowd, saveCrowd } from "./save.ts";
export type { CrowdSettings, NpcSettings } from "./settings.ts";
export { configureNpc, type NpcChanges, type NpcOptions, removeNpc, spawnNpc } from "./spawn.ts";
export { type NpcTraceRecord, readNpcTrace, setNpcTrace } from "./trace.ts";
