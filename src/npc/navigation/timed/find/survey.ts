// Learns where platforms go and which floors they come to. It takes no steps, so it is cheap beside proving links.

import { type Box, boxesTouch, emptyBox, growBox, padBox } from "../../../../base/vector.ts";
import type { Mesh } from "../../../../collision/mesh.ts";
import { findSweep } from "../../bake/level/sweeps.ts";
import { GLANCE_COST, type Work } from "../../bake/work.ts";
import { GANGWAY } from "../hop.ts";
import { findStandIn, type Site, type StandIn } from "../timetable.ts";
import { type Cycle, findCycle } from "./cycle.ts";
import { groupLandings, isVisited, listShores, type Shore } from "./landings.ts";

/** A platform, and the box of its path. */
interface Path {
  readonly mesh: Mesh;
  readonly box: Box;
}

/** Platforms whose paths meet, so that one may lead on to another. Most are alone in theirs. */
export interface Network {
  readonly paths: Path[];
  readonly box: Box;
}

/** A platform that links are being found for. */
export interface Line {
  readonly platform: StandIn;
  readonly box: Box;
  readonly cycle: Cycle;
  readonly landings: Shore[][];
  /** The parts of those from which the floor goes on under its path. */
  readonly thresholds: Shore[][];
}

export interface Survey {
  readonly lines: Line[];
  /** The shores of all of them, sorted into landings together. */
  readonly districts: Shore[][];
}

export function pathsMeet({ profile }: Site, a: Box, b: Box): boolean {
  return boxesTouch(padBox(emptyBox(), a, GANGWAY * profile.settings.height), b);
}

/** In the order of their ids, so that the order of adding changes no bake. */
export function* listNetworks(site: Required<Site>): Work<Network[]> {
  const { world, profile, platforms } = site;
  const left = new Set<Path>();
  for (const mesh of platforms) {
    const sweep = findSweep(world, profile, mesh);
    if (sweep?.stops.length) left.add({ mesh, box: sweep.box });
  }
  const networks: Network[] = [];
  for (const first of left) {
    const network = { paths: [first], box: emptyBox() };
    left.delete(first);
    for (const { box } of network.paths) {
      growBox(network.box, box.min);
      growBox(network.box, box.max);
      for (const other of left) if (pathsMeet(site, box, other.box) && left.delete(other)) network.paths.push(other);
      yield GLANCE_COST;
    }
    networks.push(network);
  }
  return networks;
}

function* surveyLine(site: Site, { mesh, box }: Path, around: Shore[]): Work<Line | null> {
  const platform = findStandIn(site, mesh);
  if (!platform) return null;
  const cycle = yield* findCycle(site, mesh, platform);
  const shores: Shore[] = [];
  for (const shore of around) {
    if (isVisited(site, platform, cycle, shore)) shores.push(shore);
    yield GLANCE_COST;
  }
  const landings = yield* groupLandings(site, box, shores);
  const brinks = shores.filter(({ isThreshold }) => isThreshold);
  return { platform, box, cycle, landings, thresholds: yield* groupLandings(site, box, brinks) };
}

/** It is empty where there is nothing for platforms to join. */
export function* surveyNetwork(site: Site, { paths, box }: Network): Work<Survey> {
  const around: Shore[][] = [];
  let mayJoin = false;
  for (const path of paths) {
    const shores = yield* listShores(site, path.box, path.mesh.oneWay);
    mayJoin ||= (yield* groupLandings(site, path.box, shores)).length > 1;
    around.push(shores);
  }
  mayJoin ||= paths.length > 1 && (yield* groupLandings(site, box, around.flat())).length > 1;
  const lines: Line[] = [];
  for (const [i, path] of mayJoin ? paths.entries() : []) {
    const line = yield* surveyLine(site, path, around[i]);
    if (line) lines.push(line);
  }
  const shores = lines.flatMap(({ landings }) => landings.flat());
  return { lines, districts: yield* groupLandings(site, box, shores) };
}

function describeSurvey({ lines, districts }: Survey): string {
  const groupings = [districts, ...lines.flatMap(({ landings, thresholds }) => [landings, thresholds])];
  return JSON.stringify(groupings.map((groups) => groups.map((shores) => shores.map(({ point }) => point))));
}

export function isSameSurvey(a: Survey, b: Survey): boolean {
  return describeSurvey(a) === describeSurvey(b);
}
