// The host's projectiles, played back on the remotes' timeline, so that a shot leaves its shooter and meets its target.
import { toWorld } from "../../base/pose.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { findCharacter } from "../../character/stage.ts";
import { adoptLabel } from "../../world/label.ts";
import { createProjectile, type Projectile } from "../../world/projectiles/projectile.ts";
import type { World } from "../../world/world.ts";
import type { FlightDescription, FlightUpdate, Moment } from "../wire/flight.ts";
import { findPlatformPose } from "../wire/sample.ts";
import type { Client } from "./client.ts";
import type { Snapshot } from "./decode.ts";
import { FADE_RATE } from "./fade.ts";

export interface SeenFlight {
  readonly projectile: Projectile;
  readonly launchTick: number;
  /** In order of tick, from the last that was reached. */
  readonly moments: Moment[];
  /** The tick of the last moment whose events were raised. */
  reached: number;
  /** The platform that it is shown on, or 0. That is ahead in time, so getting on or off makes a leap, which fades. */
  platform: number;
  readonly shift: Vec3;
  /** One that has ended is remembered while snapshots repeat it. */
  stage: "awaited" | "shown" | "ended";
  /** The newest snapshot that had it, and the first after that which did not. */
  seenAt: number;
  goneAt: number;
}

const AXES = ["x", "y", "z"] as const;

const fromPlace = vec3();
const toPlace = vec3();

function follow({ world, flights }: Client, id: number, description: FlightDescription): SeenFlight {
  const { launchTick, ownerId, settings } = description;
  const owner = findCharacter(world, ownerId);
  const projectile = createProjectile("stepClient", id, { ...settings, position: vec3(), owner });
  const flight: SeenFlight = {
    projectile,
    launchTick,
    moments: [],
    reached: -1,
    platform: 0,
    shift: vec3(),
    stage: "awaited",
    seenAt: 0,
    goneAt: 0,
  };
  flights.set(id, flight);
  return flight;
}

function addMoments({ moments, reached }: SeenFlight, update: FlightUpdate): void {
  for (const moment of update.moments) {
    let at = moments.length;
    while (at > 0 && moments[at - 1].tick > moment.tick) at--;
    if (moment.tick > reached && moments[at - 1]?.tick !== moment.tick) moments.splice(at, 0, moment);
  }
}

/** Takes the newest snapshot. It repeats every hit that the client has not confirmed, so older ones add nothing. */
export function receiveFlights(client: Client, { tick, flights }: Snapshot): void {
  for (const update of flights) {
    const { id, description } = update;
    const flight = client.flights.get(id) ?? (description && follow(client, id, description));
    if (!flight) continue;
    if (description) adoptLabel(flight.projectile, description.label);
    addMoments(flight, update);
    flight.seenAt = tick;
    flight.goneAt = Infinity;
  }
  for (const flight of client.flights.values()) if (flight.seenAt < tick) flight.goneAt = Math.min(flight.goneAt, tick);
}

function raiseEvents(world: World, projectile: Projectile, { tick, hits, end }: Moment): void {
  for (const hit of hits) {
    const mesh = world.meshes.get(hit.mesh) ?? null;
    const character = findCharacter(world, hit.character) ?? null;
    world.pending.push({ type: "projectileHit", tick, projectile, ...hit, mesh, character });
  }
  if (end && end !== "removed") {
    world.pending.push({ type: "projectileEnd", tick, projectile, cause: end, character: projectile.owner });
  }
}

function reachMoments(world: World, flight: SeenFlight, tick: number): void {
  const { moments, projectile } = flight;
  for (const moment of moments) {
    if (moment.tick > tick) break;
    if (moment.tick <= flight.reached) continue;
    flight.reached = moment.tick;
    raiseEvents(world, projectile, moment);
    if (moment.end) flight.stage = "ended";
  }
  while (moments.length > 1 && moments[1].tick <= tick) moments.shift();
}

function locateMoment(out: Vec3, { scene }: World, { position, platform }: Moment): void {
  const pose = findPlatformPose(scene, platform);
  if (pose) toWorld(out, position, pose);
  else copyVec3(out, position);
}

function interpolate({ world, remoteTick, cadence }: Client, { projectile, moments, launchTick }: SeenFlight): void {
  const { state } = projectile;
  const [from, to = from] = moments;
  // One at rest is not sent, so a long gap is a rest and then a move. In the air it is lost snapshots.
  const start = from.support === "air" ? from.tick : Math.max(from.tick, to.tick - 2 * cadence.interval);
  const perTick = to !== from && to.platform === from.platform && remoteTick >= start ? 1 / (to.tick - start) : 0;
  locateMoment(fromPlace, world, from);
  locateMoment(toPlace, world, to);
  for (const axis of AXES) {
    const stride = (toPlace[axis] - fromPlace[axis]) * perTick;
    state.position[axis] = fromPlace[axis] + stride * (remoteTick - start);
    state.velocity[axis] = stride * world.tickRate;
  }
  state.support = from.support;
  state.ticks = Math.max(0, remoteTick - launchTick);
}

function fadeLeap({ tickRate }: World, flight: SeenFlight, wasShown: boolean): void {
  const { projectile, moments, shift } = flight;
  const { position } = projectile.state;
  const hasLeapt = wasShown && flight.platform !== moments[0].platform;
  flight.platform = moments[0].platform;
  for (const axis of AXES) {
    if (hasLeapt) shift[axis] = projectile.previous[axis] - position[axis];
    shift[axis] *= Math.max(0, 1 - FADE_RATE / tickRate);
    position[axis] += shift[axis];
  }
}

/** Returns whether it has come into view or left it. */
function play(client: Client, flight: SeenFlight): boolean {
  const { world, remoteTick } = client;
  const { projectile, moments } = flight;
  const wasShown = flight.stage === "shown";
  if (flight.stage !== "ended" && moments[0].tick <= remoteTick) {
    flight.stage = "shown";
    copyVec3(projectile.previous, projectile.state.position);
    reachMoments(world, flight, remoteTick);
    interpolate(client, flight);
    fadeLeap(world, flight, wasShown);
    if (!wasShown) copyVec3(projectile.previous, projectile.state.position);
  }
  if (flight.goneAt <= remoteTick) {
    flight.stage = "ended";
    client.flights.delete(projectile.id);
  }
  return wasShown !== (flight.stage === "shown");
}

/** Moves every projectile to the remotes' tick. */
export function playFlights(client: Client): void {
  if (client.flights.size === 0) return;
  let hasChanged = false;
  for (const flight of client.flights.values()) if (play(client, flight)) hasChanged = true;
  if (!hasChanged) return;
  const shown = [...client.flights.values()].filter(({ stage }) => stage === "shown");
  client.projectiles = shown.map(({ projectile }) => projectile).sort((a, b) => a.id - b.id);
}

export function dropFlights(client: Client): void {
  client.flights.clear();
  client.projectiles = [];
}
