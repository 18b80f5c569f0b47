// A client's projectiles: its player's own shots are flown from the launch on, and all others are played back.
import { type Vec3, vec3 } from "../../../base/vector.ts";
import { findCharacter } from "../../../character/stage.ts";
import { adoptLabel } from "../../../world/label.ts";
import { createProjectile, type Projectile } from "../../../world/projectiles/projectile.ts";
import { useProjectiles } from "../../../world/projectiles/projectiles.ts";
import { FIRST_LOCAL_ID } from "../../client/characters.ts";
import type { Client } from "../../client/client.ts";
import type { Arrival, Receiver } from "../channel.ts";
import { correctFlight, type Flight, fly } from "./flight.ts";
import {
  addWaypoints,
  createRemoteProjectile,
  locateWaypoint,
  playBack,
  type RemoteProjectile,
  reachWaypoints,
} from "./playback.ts";
import { confirmShots, createShots, dropRefusedShots, predictShot, type Shots, undoShots } from "./shots.ts";
import type { ProjectileDescription, ProjectileUpdate } from "./wire.ts";

interface Followed extends RemoteProjectile {
  /** That of a shot which the client predicted, until it comes to rest. */
  flight: Flight | null;
  /** The host's, at the last waypoint, until the flight has been held against it. */
  velocity: Vec3 | null;
}

interface Projectiles {
  readonly client: Client;
  /** By the host's id. */
  readonly followed: Map<number, Followed>;
  readonly shots: Shots;
}

function follow(
  { client, followed }: Projectiles,
  id: number,
  description: ProjectileDescription,
  flight?: Flight,
): Followed {
  const { launchTick, ownerId, settings } = description;
  const owner = findCharacter(client.world, ownerId);
  const projectile = flight?.projectile ?? createProjectile("stepClient", id, { ...settings, position: vec3(), owner });
  const remote: Followed = {
    ...createRemoteProjectile(projectile, launchTick),
    flight: flight ?? null,
    velocity: null,
  };
  if (flight) {
    for (const it of [projectile, flight.body]) Object.assign(it, { id, settings, owner });
    remote.stage = "shown";
  }
  followed.set(id, remote);
  return remote;
}

/** Takes the newest snapshot. It repeats every hit that the client has not confirmed, so older ones add nothing. */
function receiveUpdates(all: Projectiles, updates: readonly ProjectileUpdate[], { tick, isPartial }: Arrival): void {
  const { client, followed, shots } = all;
  const launches = updates.filter(({ id, velocity }) => velocity && !followed.has(id)).sort((a, b) => a.id - b.id);
  const flights = launches.length > 0 ? confirmShots(client, shots, launches) : null;
  for (const update of updates) {
    const { id, description, waypoints, velocity } = update;
    const remote = followed.get(id) ?? (description && follow(all, id, description, flights?.get(id)));
    if (!remote) continue;
    if (description) adoptLabel(remote.projectile, description.label);
    // Under a budget a far one may have stood waiting for its turn.
    if (isPartial && remote.waypoints.every((it) => it.tick < client.remoteTick)) remote.hasLeapt = true;
    addWaypoints(remote, update);
    remote.velocity = waypoints.at(-1)?.tick === tick ? velocity : null;
    remote.seenAt = tick;
    remote.goneAt = isPartial && waypoints.length === 0 ? Math.min(remote.goneAt, tick) : Infinity;
  }
  if (isPartial) return;
  for (const remote of followed.values()) if (remote.seenAt < tick) remote.goneAt = Math.min(remote.goneAt, tick);
}

/** It is ahead of the host, so the host's events are due as soon as they come. */
function flyConfirmed({ world, remoteTick, newest }: Client, remote: Followed, flight: Flight): void {
  const { projectile, waypoints, velocity, launchTick } = remote;
  reachWaypoints(world, remote, Infinity);
  const [last] = waypoints;
  if (velocity && last.platform === 0) correctFlight(world, flight, last.tick - launchTick, last, velocity);
  remote.velocity = null;
  if (last.end) {
    locateWaypoint(projectile.state.position, world, last);
    remote.flight = null;
    return;
  }
  fly(world, flight);
  // At rest the two timelines agree, and whoever disturbs it next is on the remotes'.
  if (last.tick < newest && last.tick <= remoteTick) Object.assign(remote, { flight: null, hasLeapt: true });
}

function listShown({ followed, shots }: Projectiles): Projectile[] {
  const shown = shots.unconfirmed.flatMap(({ flight }) => (flight.isHidden ? [] : flight.projectile));
  for (const { stage, projectile, flight } of followed.values())
    if (stage === "shown" && !flight?.isHidden) shown.push(projectile);
  return shown.sort((a, b) => a.id - b.id);
}

function show(client: Client, projectiles: Projectile[]): void {
  client.projectiles = projectiles;
  useProjectiles(client.world).shown = projectiles;
}

function moveAll(all: Projectiles): void {
  const { client, followed, shots } = all;
  if (followed.size + shots.unconfirmed.length + client.projectiles.length === 0) return;
  dropRefusedShots(client, shots);
  for (const { flight } of shots.unconfirmed) fly(client.world, flight);
  for (const [id, remote] of followed) {
    if (remote.flight) flyConfirmed(client, remote, remote.flight);
    else playBack(client, remote);
    if (remote.goneAt <= client.remoteTick) followed.delete(id);
  }
  const [before, shown] = [client.projectiles, listShown(all)];
  if (shown.length !== before.length || shown.some((it, i) => it !== before[i])) show(client, shown);
}

export function createProjectileReceiver(client: Client): Receiver<ProjectileUpdate> {
  const all: Projectiles = { client, followed: new Map(), shots: createShots() };
  const part = useProjectiles(client.world);
  // What a character of the client's own game launches is no business of the host's.
  part.predictLaunch = (launched, tick) =>
    launched.launcherId < FIRST_LOCAL_ID ? predictShot(client, all.shots, launched, tick) : null;
  return {
    rollback: { record: (_, hash) => hash, check: () => null, rewind: () => undoShots(all.shots) },
    receive: (updates, arrival) => receiveUpdates(all, updates, arrival),
    afterStep: () => moveAll(all),
    close(): void {
      part.predictLaunch = null;
      show(client, []);
    },
  };
}
