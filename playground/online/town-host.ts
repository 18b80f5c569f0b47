// Runs a room's NPCs, and takes its players' requests, which may hold anything and come at any rate.
import type { Client } from "@colyseus/core";
import { type Box, onBeforeTick, type Vec3, type World } from "surefoot";
import { setLabel } from "surefoot/net";
import { bakeNavigationInWorker, loadNavigation, type Navigation, saveNavigation } from "surefoot/npc";
import { listPlanEnds } from "../npcs/plans.ts";
import { packNavigation } from "../npcs/surface.ts";
import { startTown, type Town } from "../npcs/town.ts";
import { MAX_ONLINE_EXTRAS, NAVIGATION, NPC_REPORT, type NpcReport } from "./messages.ts";

/** Faulty requests are ignored. */
export interface HostedTown {
  send(point: unknown): void;
  setExtras(count: unknown): void;
  report(client: Client, wantsOverlay: boolean): void;
}

/** Seconds between acting on requests. Only the latest of each kind counts, so a flood costs no more than one. */
const REQUEST_INTERVAL = 0.25;
/** The most wanderers added at a time, so that no tick is long. */
const MAX_ARRIVALS = 25;
/** The most NPCs whose plans are sent. */
const MAX_PLANS = 24;
/** Metres from the origin. */
const MAX_COORDINATE = 1e6;

/** The first room bakes, off the main thread, and later rooms load what it baked. */
let baked: Promise<Uint8Array> | undefined;

function readPoint(value: unknown): Vec3 | null {
  const isCoordinate = (it: unknown): boolean => typeof it === "number" && Math.abs(it) <= MAX_COORDINATE;
  if (!Array.isArray(value) || value.length !== 3 || !value.every(isCoordinate)) return null;
  return { x: value[0], y: value[1], z: value[2] };
}

function isCount(value: unknown): value is number {
  return typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MAX_ONLINE_EXTRAS;
}

function moveTowardsCount(town: Town, count: number): void {
  const before = town.extras.length;
  town.setExtras(Math.min(count, before + MAX_ARRIVALS));
  for (const { character } of town.extras.slice(before)) setLabel(character, { isExtra: true });
}

function describe(town: Town, extras: number, wantsOverlay: boolean): NpcReport {
  const plans = wantsOverlay ? listPlanEnds(town.crowd, town.crowd.npcs.slice(0, MAX_PLANS)) : [];
  return { extras, reasons: town.explain(), plans };
}

async function findNavigation(world: World, bounds?: Box): Promise<Navigation> {
  try {
    if (baked) return loadNavigation(world, await baked);
  } catch {
    // Players built something while it was being baked, in that room or in this one.
  }
  baked = bakeNavigationInWorker(world, { bounds }).then(saveNavigation);
  return loadNavigation(world, await baked);
}

export async function hostTown(world: World, start: Vec3, bounds?: Box): Promise<HostedTown> {
  const navigation = await findNavigation(world, bounds);
  const town = startTown(world, navigation, start);
  for (const { npc, color } of town.cast) setLabel(npc.character, { color });
  /** The players who wait for a report, and whether each wants the overlay. */
  const askers = new Map<Client, boolean>();
  /** The picture of the present navigation, and who has been sent it. */
  let picture: { version: number; bytes: Uint8Array; holders: WeakSet<Client> } | undefined;
  let extras = 0;
  let goal: Vec3 | null = null;

  function sendPicture(client: Client): void {
    const { version } = navigation;
    if (picture?.version !== version) {
      picture = { version, bytes: new Uint8Array(packNavigation(navigation).buffer), holders: new WeakSet() };
    }
    if (!picture.holders.has(client)) client.sendBytes(NAVIGATION, picture.bytes);
    picture.holders.add(client);
  }

  function answer(wantsOverlay: boolean, client: Client): void {
    if (wantsOverlay) sendPicture(client);
    client.send(NPC_REPORT, describe(town, extras, wantsOverlay));
  }

  onBeforeTick(world, () => {
    if (town.crowd.tick % Math.ceil(REQUEST_INTERVAL * world.tickRate) !== 0) return;
    moveTowardsCount(town, extras);
    if (goal) town.send(goal);
    goal = null;
    askers.forEach(answer);
    askers.clear();
  });

  return {
    send(point) {
      goal = readPoint(point) ?? goal;
    },
    setExtras(count) {
      if (isCount(count)) extras = count;
    },
    report: (client, wantsOverlay) => void askers.set(client, wantsOverlay),
  };
}
