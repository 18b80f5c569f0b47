export { bakeNavigation, updateNavigation } from "./navigation/bake.ts";
export {
  type Corridor,
  type CorridorStatus,
  createCorridor,
  followCorridor,
  listCorridorPoints,
  setCorridor,
} from "./navigation/corridor.ts";
export type { LinkKind, NavigationLink } from "./navigation/mesh.ts";
export type { Navigation } from "./navigation/navigation.ts";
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
