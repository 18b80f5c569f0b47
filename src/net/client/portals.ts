// Opens and closes portals as the host has.
import { findCellMap, writeOpen } from "../../world/cells-map.ts";
import type { World } from "../../world/world.ts";
import type { Client } from "./client.ts";
import type { Snapshot } from "./decode.ts";

function setOpen(world: World, name: string, open: boolean): void {
  const map = findCellMap(world);
  const portal = map?.portals.get(name);
  if (map && portal) writeOpen(map, portal, open);
}

/** The first snapshot of a session names only the portals that its host has changed. */
export function joinPortals({ world, closing }: Client, { portals }: Snapshot): void {
  closing.clear();
  for (const { name, startsOpen } of findCellMap(world)?.toggled ?? []) setOpen(world, name, startsOpen);
  for (const { name, open } of portals) setOpen(world, name, open);
}

export function receivePortals({ world, closing, timing }: Client, { portals, cadence }: Snapshot): void {
  for (const { name, open } of portals) {
    if (open) {
      closing.delete(name);
      setOpen(world, name, true);
    } else if (!closing.has(name)) {
      // Its door takes this long to glide shut, and the room beyond must be drawn until it has.
      closing.set(name, timing.steps + cadence.interval);
    }
  }
}

export function closeDuePortals({ world, closing, timing }: Client): void {
  if (closing.size === 0) return;
  for (const [name, step] of closing) {
    if (step > timing.steps) continue;
    closing.delete(name);
    setOpen(world, name, false);
  }
}
