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
