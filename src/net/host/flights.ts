// The host's record of each projectile's flight, and that part of a snapshot.

import { isSoundVec3 } from "../../base/check.ts";
import { toLocal } from "../../base/pose.ts";
import { copyVec3, distance, type Vec3, vec3 } from "../../base/vector.ts";
import type { WorldEvent } from "../../character/events.ts";
import type { Label } from "../../world/label.ts";
import type { Projectile } from "../../world/projectiles/projectile.ts";
import { PROJECTILES, useProjectiles } from "../../world/projectiles/projectiles.ts";
import type { World } from "../../world/world.ts";
import { getLabel } from "../label.ts";
import { type Writer, writeUint } from "../wire/bytes.ts";
import { type Moment, writeFlightDescription, writeMoment } from "../wire/flight.ts";
import { SAMPLE_HISTORY } from "../wire/limits.ts";
import { findPlatformPose } from "../wire/sample.ts";
import { findPlatformUnder } from "./frames.ts";
import type { Sight, Watched } from "./interest.ts";

export interface Flight extends Watched {
  readonly projectile: Projectile;
  readonly launchTick: number;
  /** Its launch, both sides of each hit, its end, and the newest snapshot by which it had moved. Oldest first. */
  readonly moments: Moment[];
  readonly position: Vec3;
  label: Label;
  /** The snapshot tick at which its label last changed. */
  describedAt: number;
  /** The last tick at which it was in the world. */
  liveAt: number;
}

export type Flights = Map<Projectile, Flight>;

/** Metres. A projectile that has crept less than this is not sent again. */
const STILL = 1e-4;
const NONE: readonly Projectile[] = [];

function createMoment({ state }: Projectile, tick: number, position: Vec3): Moment {
  return { tick, position: copyVec3(vec3(), position), platform: 0, support: state.support, hits: [], end: null };
}

function useFlight(flights: Flights, projectile: Projectile, tick: number): Flight {
  let flight = flights.get(projectile);
  if (flight) return flight;
  flight = {
    projectile,
    launchTick: tick - projectile.state.ticks,
    moments: [createMoment(projectile, tick - 1, projectile.previous)],
    position: copyVec3(vec3(), projectile.previous),
    label: getLabel(projectile),
    describedAt: -1,
    liveAt: tick,
    isPlaced: true,
    search: 0,
    seenSince: 0,
  };
  flights.set(projectile, flight);
  return flight;
}

function isKey({ launchTick }: Flight, { tick, hits, end }: Moment): boolean {
  return tick === launchTick || hits.length > 0 || end !== null;
}

/** One that lies on a moving mesh is measured from it, or it would be seen to trail that mesh. */
function takeMoment(world: World, { projectile, position }: Flight, tick: number): Moment {
  // One that has flown out of range ends where it was last seen.
  if (isSoundVec3(projectile.state.position)) copyVec3(position, projectile.state.position);
  const moment = createMoment(projectile, tick, position);
  const platform = findPlatformUnder(world, projectile);
  const pose = findPlatformPose(world.scene, platform);
  return pose ? { ...moment, platform, position: toLocal(moment.position, position, pose) } : moment;
}

/** The moment of this tick, which takes the place of the last if nothing befell that. */
function useMoment(world: World, flight: Flight, tick: number): Moment {
  const { moments } = flight;
  const last = moments[moments.length - 1];
  if (last.tick === tick) return last;
  return keepMoment(flight, takeMoment(world, flight, tick));
}

function keepMoment(flight: Flight, moment: Moment): Moment {
  const { moments } = flight;
  if (!isKey(flight, moments[moments.length - 1])) moments.pop();
  moments.push(moment);
  return moment;
}

function recordEvent(flights: Flights, world: World, event: WorldEvent): void {
  const { tick } = world;
  if (event.type === "projectileEnd")
    useMoment(world, useFlight(flights, event.projectile, tick), tick).end = event.cause;
  if (event.type !== "projectileHit") return;
  const { projectile, point, normal, velocity, mesh, triangle, character } = event;
  const hit = { point, normal, velocity, mesh: mesh?.id ?? 0, triangle, character: character?.id ?? 0 };
  const flight = useFlight(flights, projectile, tick);
  const { moments } = flight;
  const moment = useMoment(world, flight, tick);
  // Without the tick before, its way to the wall would cut the corner of the bounce.
  if (moment.hits.push(hit) === 1 && moments[moments.length - 2]?.tick !== tick - 1) {
    moments.splice(-1, 0, createMoment(projectile, tick - 1, projectile.previous));
  }
}

function prepareFlight(flights: Flights, flight: Flight, world: World): void {
  const { tick, tickRate } = world;
  const { projectile, moments } = flight;
  const oldest = tick - SAMPLE_HISTORY * tickRate;
  const last = moments[moments.length - 1];
  if (flight.label !== getLabel(projectile)) flight.describedAt = tick;
  flight.label = getLabel(projectile);
  if (last.end) {
    if (last.tick < oldest) flights.delete(projectile);
  } else if (flight.liveAt < tick) useMoment(world, flight, flight.liveAt + 1).end = "removed";
  else if (last.tick < tick && (last.platform > 0 || distance(last.position, projectile.state.position) > STILL)) {
    const moment = takeMoment(world, flight, tick);
    if (moment.platform !== last.platform || distance(moment.position, last.position) > STILL)
      keepMoment(flight, moment);
  }
  while (moments.length > 1 && moments[0].tick < oldest) moments.shift();
}

/** Notes what a tick did to projectiles. Its events are those from `first` on. */
export function recordFlights(flights: Flights, world: World, events: readonly WorldEvent[], first: number): void {
  const live = world.parts.some(({ name }) => name === PROJECTILES) ? useProjectiles(world).live : NONE;
  for (let i = first; i < events.length; i++) recordEvent(flights, world, events[i]);
  for (let i = 0; i < live.length; i++) useFlight(flights, live[i], world.tick).liveAt = world.tick;
}

/** Brings flights up to a snapshot's tick, and lists them. One that has ended stays until every peer can have heard. */
export function prepareFlights(flights: Flights, world: World): Flight[] {
  for (const flight of flights.values()) prepareFlight(flights, flight, world);
  return [...flights.values()];
}

function isOver({ moments }: Flight, heard: number): boolean {
  const { end, tick } = moments[moments.length - 1];
  return end !== null && tick <= heard;
}

/** `heard` is the last snapshot that the peer has confirmed, or the tick before its first. */
export function writeFlights(writer: Writer, { tracks, since }: Sight<Flight>, now: number, heard: number): void {
  let count = 0;
  for (let i = 0; i < tracks.length; i++) if (!isOver(tracks[i], heard)) count++;
  writeUint(writer, count);
  for (let i = 0; i < tracks.length; i++) {
    const { projectile, moments, launchTick, describedAt } = tracks[i];
    if (isOver(tracks[i], heard)) continue;
    const isNew = since[i] > heard;
    const hasDescription = isNew || describedAt > heard;
    // A launch can be of a tick whose snapshot had gone out before it.
    const from = isNew ? heard : heard + 1;
    let first = hasDescription ? moments.length - 1 : moments.length;
    while (first > 0 && moments[first - 1].tick >= from) first--;
    writeUint(writer, projectile.id);
    writeUint(writer, 2 * (moments.length - first) + Number(hasDescription));
    if (hasDescription) writeFlightDescription(writer, projectile, now - launchTick);
    for (let k = first; k < moments.length; k++) {
      // A hit from before the peer could see it says only where it lies.
      writeMoment(writer, moments[k].tick >= from ? moments[k] : { ...moments[k], hits: [] }, now);
    }
  }
}
