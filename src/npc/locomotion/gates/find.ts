// Chooses a gate to try. Only one that could lead to the destination is worth the walk and the wait.

import type { Pose } from "../../../base/pose.ts";
import { distance, type Vec3, vec3 } from "../../../base/vector.ts";
import type { Mesh } from "../../../collision/mesh.ts";
import { locate } from "../../navigation/locate.ts";
import type { Polygon } from "../../navigation/mesh.ts";
import type { Navigation } from "../../navigation/navigation.ts";
import type { PathOptions, PathSearch } from "../../navigation/paths/search.ts";
import { mayPass } from "../../navigation/paths/visit.ts";
import { type Entrance, type Lift, listDoorways, listLandings, listLifts } from "./entrances.ts";

/** A question of what leads to one polygon, if some gates work. */
interface Quest {
  readonly navigation: Navigation;
  readonly target: number;
  readonly options: PathOptions;
  /** Whether the polygon with an id is known not to. */
  readonly isRuledOut: (id: number) => boolean;
  /** The polygons that have been looked at. */
  work: number;
}

/** Returns a test of whether a polygon leads to the target. It remembers dead ends, so it is good until it first passes. */
function createRouteTest(quest: Quest, doorways: Entrance[], lifts: Lift[]): (from: Polygon | null) => boolean {
  const { navigation, target, options, isRuledOut } = quest;
  const seen = new Set<number>();
  return (from) => {
    const ahead = from ? [from.id] : [];
    for (let id = ahead.pop(); id !== undefined; id = ahead.pop()) {
      if (id === target) return true;
      if (seen.has(id) || isRuledOut(id)) continue;
      seen.add(id);
      quest.work++;
      for (const portal of navigation.mesh.polygons[id].portals) {
        if (mayPass(portal, options, navigation)) ahead.push(portal.to.id);
      }
      for (const { near, far } of doorways) if (near.polygon.id === id && far.polygon) ahead.push(far.polygon.id);
      for (const { floors } of lifts) if (floors.some((it) => it.id === id)) ahead.push(...floors.map((it) => it.id));
    }
    return false;
  };
}

/**
 * For a search that has failed: the best door that stands between it and its target, or failing that the best way that
 * needs a lift. It adds the polygons that it looks at to the search's work.
 */
export function findEntrance(
  navigation: Navigation,
  search: PathSearch,
  options: PathOptions,
  shunned: number[],
): Entrance | null {
  const { frontier, from, finish, last } = search;
  const isReached = (id: number): boolean => frontier.marks[id] === -frontier.mark;
  if (search.shortfall === Infinity) return null;
  const isUntried = ({ mesh }: Entrance | Lift): boolean => !shunned.includes(mesh.id);
  const measure = ({ near, far }: Entrance): number => distance(from, near.point) + distance(far.point, finish);
  const quest = { navigation, target: last, options, isRuledOut: isReached, work: 0 };
  const doorways = listDoorways(navigation).filter(isUntried);

  function choose(entrances: Entrance[], lifts: Lift[]): Entrance | undefined {
    const leads = createRouteTest(quest, doorways, lifts);
    const opensWay = ({ mesh, far }: Entrance): boolean =>
      far.polygon ? leads(far.polygon) : lifts.some((lift) => lift.mesh === mesh && lift.floors.some(leads));
    return entrances
      .filter(({ near }) => isReached(near.polygon.id))
      .sort((a, b) => measure(a) - measure(b) || a.mesh.id - b.mesh.id)
      .find(opensWay);
  }

  function chooseByLift(): Entrance | undefined {
    const lifts = listLifts(navigation).filter(isUntried);
    const known = [...doorways, ...lifts.flatMap(({ landings }) => landings)];
    const guessed = lifts.flatMap(({ storeys }) => storeys);
    return choose(known, lifts) ?? choose(guessed, lifts);
  }

  const entrance = choose(doorways, []) ?? chooseByLift();
  search.work += quest.work;
  return entrance ?? null;
}

/** Whether a lift in a pose is at a floor from which a destination can be reached: by other lifts only if it must be. */
export function leadsOn(
  navigation: Navigation,
  lift: Mesh,
  pose: Pose,
  destination: Vec3,
  options: PathOptions,
): boolean {
  const target = locate(vec3(), navigation.mesh, destination, navigation.reach)?.id;
  if (target === undefined) return false;
  const quest = { navigation, target, options, isRuledOut: () => false, work: 0 };
  const doorways = listDoorways(navigation);
  const lifts = listLifts(navigation);
  const isEnough = lifts.find(({ mesh }) => mesh === lift)?.floors.some(createRouteTest(quest, doorways, []));
  const leads = createRouteTest(quest, doorways, isEnough ? [] : lifts.filter(({ mesh }) => mesh !== lift));
  return listLandings(navigation, lift, pose).some(({ near }) => leads(near.polygon));
}
