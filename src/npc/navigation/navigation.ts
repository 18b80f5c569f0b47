import { show } from "../../base/check.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Feature } from "../../character/features/feature.ts";
import type { CharacterSettings } from "../../character/settings.ts";
import { findFloor } from "../../world/queries/first.ts";
import type { World } from "../../world/world.ts";
import type { Ledger } from "./bake/level/ledger.ts";
import type { Scratch } from "./bake/level/scratch.ts";
import type { Stock } from "./bake/level/stock.ts";
import type { Profile } from "./bake/profile.ts";
import type { Renumbering } from "./bake/rebuild/renumber.ts";
import type { Work } from "./bake/work.ts";
import { findLowestHeight } from "./links/moves.ts";
import type { Reach } from "./locate.ts";
import type { NavigationLink, NavMesh, Tile } from "./mesh.ts";
import type { PathSearch } from "./paths/search.ts";
import type { TimedLink } from "./timed/passage.ts";
import { liftToSurface } from "./water.ts";

/** Where one kind of character can go in a world. */
export interface Navigation {
  /** The world that it was baked or loaded for. */
  readonly world: World;
  /** The settings that it was baked for. Spawn its users with them, and slow them by a shorter `input.move`. */
  readonly settings: Readonly<CharacterSettings>;
  /** The features that its links need. */
  readonly features: readonly Feature[];
  /** The jumps, drops, climbs and rides that join the parts of the mesh. */
  links: readonly NavigationLink[];
  /** The same for the same mesh and links. When it changes, paths are out of date. */
  version: number;
  /** @internal Changes with the version, and never back, as the same mesh may come again with other ids. */
  edition: number;
  /** Whether it is rebuilt by itself when the level changes. Set it to false to leave that to `updateNavigation`. */
  follows: boolean;
  /** @internal */
  readonly profile: Profile;
  /** @internal In the order of their keys. */
  tiles: Tile[];
  /** @internal The links that wait for platforms, which belong to no tile. */
  timed: readonly TimedLink[];
  /** @internal */
  mesh: NavMesh;
  /** @internal */
  readonly scratch: Scratch;
  /** @internal What the world held when the tiles were baked. */
  readonly stock: Stock;
  /** @internal What has changed since. */
  readonly ledger: Ledger;
  /** @internal The ticks at which a crowd and the game last rebuilt a little and doors were looked at, and work done ahead. */
  readonly pace: { crowdTick: number; gameTick: number; doorTick: number; debt: number };
  /** @internal How far from the mesh a point may be and still count as on it. */
  readonly reach: Reach;
  /** @internal The working memory of `findPath`. */
  readonly search: PathSearch;
  /** @internal The baker's, which one that was loaded is given when it first needs it. */
  advanceRebuild: ((navigation: Navigation) => number | null) | null;
  /** @internal The baker's, unless it was loaded. */
  bakeResized: ((navigation: Navigation, size: Partial<CharacterSettings>) => Navigation) | null;
  /** @internal A rebuild that has been begun and not finished. */
  rebuild: Work | null;
  /** @internal What each of the last few made of the ids in the mesh before it. */
  readonly renumberings: Renumbering[];
}

export function checkNavigation(caller: string, navigation: Navigation): void {
  if (navigation?.mesh?.polygons) return;
  throw new TypeError(
    `${caller}: expected navigation from bakeNavigation or loadNavigation, got ${show(navigation)}. ` +
      "If it is baked in a worker, await it first.",
  );
}

/** For a rebuild that nobody asked for and that failed. The old mesh can still give ticks and paths. */
export function stopFollowing(navigation: Navigation, cause: unknown): void {
  if (navigation.follows) console.warn(`Navigation has stopped following its level. ${(cause as Error).message}`);
  navigation.follows = false;
}

const above = vec3();
const probe = { maxDistance: 0 };

/** Moves a point of the mesh, whose height is rough, on to the real floor, or to where a swimmer floats. */
export function settleOnFloor(point: Vec3, scratch: Scratch): Vec3 {
  const { world, body } = scratch;
  const height = findLowestHeight(body.features, body.settings);
  copyVec3(above, point).y += height / 2;
  probe.maxDistance = height;
  point.y = findFloor(world, above, probe)?.point.y ?? point.y;
  return liftToSurface(point, scratch);
}
