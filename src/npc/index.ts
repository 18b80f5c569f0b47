export { getSight, type Sight } from "./brain/sight.ts";
export { getTeam, setTeam } from "./brain/teams.ts";
export { type CrowdOptions, createCrowd, setNavigation, stepCrowd } from "./crowd.ts";
export { explainNpc } from "./explain.ts";
export { type UnburyOptions, unburyCharacter } from "./locomotion/surface.ts";
export { bakeNavigation } from "./navigation/bake/bake.ts";
export type { NavigationOptions } from "./navigation/bake/profile.ts";
export { type UpdateNavigationOptions, updateNavigation } from "./navigation/bake/rebuild.ts";
export { loadNavigation, saveNavigation } from "./navigation/format.ts";
export type { LinkKind, NavigationLink } from "./navigation/mesh.ts";
export type { Navigation } from "./navigation/navigation.ts";
export { createNavigationOverlay, type NavigationOverlay } from "./navigation/overlay.ts";
export { findPath, type Path } from "./navigation/paths/path.ts";
export type { PathOptions, PathStatus } from "./navigation/paths/search.ts";
export {
  findNearestPoint,
  findRandomPoint,
  type NearestPointOptions,
  type RandomPointOptions,
} from "./navigation/points.ts";
export { bakeNavigationInWorker, type WorkerNavigationOptions } from "./navigation/worker/background.ts";
export { type Crowd, findNpc, getGait, listPathPoints, type Npc, type RescueReason } from "./npc.ts";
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
export type { Activity, Gait, NpcState, OrderResult } from "./state.ts";
export { type NpcTraceRecord, readNpcTrace, setNpcTrace } from "./trace.ts";
