// The host's projectiles, played back on the remotes' timeline, so that a shot leaves its shooter and meets its target.
import { copyVec3, vec3 } from "../../math/vector.ts";
import { createProjectile, type Projectile } from "../../world/projectile.ts";
import { findCharacter, type World } from "../../world/world.ts";
import { adoptLabel } from "../label.ts";
import type { FlightDescription, FlightUpdate, Moment } from "../wire/flight.ts";
import type { Client } from "./client.ts";
import type { Snapshot } from "./decode.ts";

export interface SeenFlight {
  readonly projectile: Projectile;
  readonly launchTick: number;
  /** In order of tick, from the last that was reached. */
  readonly moments: Moment[];
  /** The tick of the last moment whose events were raised. */
  reached: number;
  /** One that has ended is remembered while snapshots repeat it. */
  stage: "awaited" | "shown" | "ended";
  /** The newest snapshot that had it, and the first after that which did not. */
  seenAt: number;
  goneAt: number;
}

const AXES = ["x", "y", "z"] as const;

function follow({ world, flights }: Client, id: number, description: FlightDescription): SeenFlight {
  const { launchTick, ownerId, settings } = description;
  const owner = findCharacter(world, ownerId);
  const projectile = createProjectile("stepClient", id, { ...settings, position: vec3(), owner });
  const flight: SeenFlight = {
    projectile,
    launchTick,
    moments: [],
    reached: -1,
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

function interpolate({ world, remoteTick, cadence }: Client, { projectile, moments, launchTick }: SeenFlight): void {
  const { state } = projectile;
  const [from, to = from] = moments;
  // One at rest is not sent, so a long gap is a rest and then a move. In the air it is lost snapshots.
  const start = from.support === "air" ? from.tick : Math.max(from.tick, to.tick - 2 * cadence.interval);
  const perTick = to !== from && remoteTick >= start ? 1 / (to.tick - start) : 0;
  for (const axis of AXES) {
    const stride = (to.position[axis] - from.position[axis]) * perTick;
    state.position[axis] = from.position[axis] + stride * (remoteTick - start);
    state.velocity[axis] = stride * world.tickRate;
  }
  state.support = from.support;
  state.ticks = Math.max(0, remoteTick - launchTick);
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
