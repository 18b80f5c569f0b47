// Which of the launches that a client predicts are the same shot: its first run, each run after a correction, and the
// host's. A late press or a correction moves a launch to another tick, so they are matched by kind and by order.

import { readValues } from "../../../base/layout.ts";
import { readLabel } from "../../../world/label.ts";
import type { Projectile } from "../../../world/projectiles/projectile.ts";
import { FIRST_LOCAL_ID } from "../../client/characters.ts";
import type { Client } from "../../client/client.ts";
import { MAX_LATENESS, MAX_PRESS_GAP } from "../../wire/limits.ts";
import { createFlight, type Flight } from "./flight.ts";
import type { ProjectileDescription, ProjectileUpdate } from "./wire.ts";

/** A launch that the host has not yet confirmed. */
export interface Shot {
  readonly flight: Flight;
  readonly kind: string;
  /** The tick that launched it when last run. */
  tick: number;
  /** That tick is being run again, or has been and launched nothing. */
  isUndone: boolean;
  /** The client's step that launched it, and the first snapshot by which the host had the input of that step. */
  readonly step: number;
  heardAt: number;
}

export interface Shots {
  /** Oldest first. */
  unconfirmed: Shot[];
  nextId: number;
}

/** Seconds for which a shot is kept after the host could have launched it. It may be waiting behind another press. */
const GRACE = MAX_PRESS_GAP + 0.05;

export function createShots(): Shots {
  return { unconfirmed: [], nextId: FIRST_LOCAL_ID };
}

function describeKind({ settings, label }: Pick<ProjectileDescription, "settings" | "label">): string {
  return JSON.stringify([readValues([], settings), label]);
}

function isNear({ world: { tickRate } }: Client, shot: Shot, tick: number): boolean {
  return tick - shot.tick <= (MAX_LATENESS + GRACE) * tickRate && shot.tick - tick <= GRACE * tickRate;
}

/** The ticks since the newest snapshot are about to run again. A shot from before it is one that the host did not launch. */
export function undoShots({ unconfirmed }: Shots): void {
  for (const shot of unconfirmed) shot.isUndone = true;
}

/** Returns the handle to show for a launch, which is an earlier one's if this is that shot again. */
export function predictShot(client: Client, shots: Shots, launched: Projectile, tick: number): Projectile {
  const kind = describeKind({ settings: launched.settings, label: readLabel(launched) });
  const isFirstRun = tick > client.world.tick;
  // A new tick is no second run of one that the host has passed.
  const undone = shots.unconfirmed.filter(
    (it) => it.isUndone && it.kind === kind && isNear(client, it, tick) && !(isFirstRun && it.tick <= client.newest),
  );
  const known = undone.find((it) => it.tick === tick) ?? undone.at(0);
  if (known) return Object.assign(known, { tick, isUndone: false }).flight.projectile;
  const flight = createFlight(client.world, Object.assign(launched, { id: shots.nextId++ }));
  shots.unconfirmed.push({ flight, kind, tick, isUndone: false, step: client.timing.steps, heardAt: Infinity });
  return launched;
}

/** Takes out the shots that are the host's new projectiles, and returns their flights by the host's ids. */
export function confirmShots(client: Client, shots: Shots, launches: readonly ProjectileUpdate[]): Map<number, Flight> {
  const flights = new Map<number, Flight>();
  const matches: ((shot: Shot, tick: number, kind: string) => boolean)[] = [
    (shot, tick, kind) => shot.tick === tick && shot.kind === kind,
    // The host's game may have changed its label.
    (shot, tick) => shot.tick === tick,
    (shot, tick, kind) => isNear(client, shot, tick) && shot.kind === kind,
    (shot, tick) => isNear(client, shot, tick) && shot.tick < tick,
  ];
  for (const isMatch of matches) {
    for (const { id, description } of launches) {
      if (!description || flights.has(id)) continue;
      const [tick, kind] = [description.launchTick + 1, describeKind(description)];
      const at = shots.unconfirmed.findIndex((shot) => isMatch(shot, tick, kind));
      if (at < 0) continue;
      const [shot] = shots.unconfirmed.splice(at, 1);
      flights.set(id, shot.flight);
      // The presses behind a late one run later still.
      if (shot.tick !== tick) for (const other of shots.unconfirmed) other.heardAt = Infinity;
    }
  }
  return flights;
}

/** Drops the shots that the host has had time to launch, and has not. */
export function dropRefusedShots({ newest, timing, world: { tickRate } }: Client, shots: Shots): void {
  shots.unconfirmed = shots.unconfirmed.filter((shot) => {
    if (timing.echo >= shot.step) shot.heardAt = Math.min(shot.heardAt, newest);
    const due = Math.min(Math.max(shot.heardAt, shot.tick), shot.tick + MAX_LATENESS * tickRate);
    return newest < due + GRACE * tickRate;
  });
}
