// Opens and closes portals as the host has.
import { findCellMap, writeOpen } from "../../world/rooms/map.ts";
import type { Client } from "./client.ts";
import type { Snapshot } from "./decode.ts";

/** A change is sent only until it is confirmed, so it is kept for a portal that the game has yet to add. */
function setOpen({ world, awaitedPortals }: Client, name: string, open: boolean): void {
  const map = findCellMap(world);
  const portal = map?.portals.get(name);
  if (map && portal) {
    awaitedPortals.delete(name);
    writeOpen(map, portal, open);
  } else awaitedPortals.set(name, open);
}

/** The first snapshot of a session names only the portals that its host has changed. */
export function joinPortals(client: Client, { portals }: Snapshot): void {
  client.closing.clear();
  client.awaitedPortals.clear();
  for (const { name, startsOpen } of findCellMap(client.world)?.toggled ?? []) setOpen(client, name, startsOpen);
  for (const { name, open } of portals) setOpen(client, name, open);
}

export function receivePortals(client: Client, { portals, cadence }: Snapshot): void {
  const { closing, timing } = client;
  for (const [name, open] of client.awaitedPortals) setOpen(client, name, open);
  for (const { name, open } of portals) {
    if (open) {
      closing.delete(name);
      setOpen(client, name, true);
    } else if (!closing.has(name)) {
      // Its door takes this long to glide shut, and the room beyond must be drawn until it has.
      closing.set(name, timing.steps + cadence.interval);
    }
  }
}

export function closeDuePortals(client: Client): void {
  const { closing, timing } = client;
  if (closing.size === 0) return;
  for (const [name, step] of closing) {
    if (step > timing.steps) continue;
    closing.delete(name);
    setOpen(client, name, false);
  }
}
