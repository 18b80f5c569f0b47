export { getSight, type Sight } from "./brain/sight.ts";
export { getTeam, setTeam } from "./brain/teams.ts";
export { type CrowdOptions, createCrowd, setNavigation, stepCrowd } from "./crowd.ts";
export { explainNpc } from "./explain.ts";
export { unburyCharacter } from "./locomotion/surface.ts";
export type { NavigationOptions } from "./navigation/bake/profile.ts";
export { bakeNavigation, updateNavigation } from "./navigation/baking.ts";
export { loadNavigation, saveNavigation } from "./navigation/format.ts";
export type { NavigationLink } from "./navigation/mesh.ts";
export type { Navigation } from "./navigation/navigation.ts";
export {
  addObstacle,
  listObstacles,
  moveObstacle,
  type Obstacle,
  removeObstacle,
} from "./navigation/obstacles/obstacles.ts";
export { createNavigationOverlay, type NavigationOverlay } from "./navigation/overlay.ts";
export { findPath, type Path } from "./navigation/paths/path.ts";
export { findNearestPoint, findRandomPoint } from "./navigation/points.ts";
export { bakeNavigationInWorker } from "./navigation/worker/background.ts";
export { type Crowd, findNpc, getGait, listPathPoints, type Npc } from "./npc.ts";
export {
  beginInteraction,
  canInteract,
  fleeFromCharacter,
  followCharacter,
  provokeNpc,
  sendNpcTo,
  stopNpc,
} from "./orders.ts";
export { restoreCrowd, saveCrowd } from "./save.ts";
export type { CrowdSettings } from "./settings.ts";
export { configureNpc, type NpcOptions, removeNpc, spawnNpc } from "./spawn.ts";
export { readNpcTrace, setNpcTrace } from "./trace.ts";
export { setClickToMove } from "./trips/click.ts";
export { cancelTrip, getTrip, sendCharacterTo, type Trip } from "./trips/trip.ts";
