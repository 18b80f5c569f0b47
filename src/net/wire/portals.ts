// Which portals are open. They go by name, as a level's chunks may be added in any order.
import { findCellMap } from "../../world/rooms/map.ts";
import type { World } from "../../world/world.ts";
import { type Reader, readByte, readCount, readText, type Writer, writeByte, writeText, writeUint } from "./bytes.ts";

export interface PortalChange {
  readonly name: string;
  readonly open: boolean;
}

/** On the host, by name: each portal that has ever been seen to change, and the snapshot at which it last did. */
export type PortalLog = Map<string, PortalChange & { readonly tick: number }>;

export function recordPortals(log: PortalLog, world: World): void {
  const map = findCellMap(world);
  if (!map) return;
  for (const { name, open } of map.toggled) if (!log.has(name)) log.set(name, { name, open, tick: world.tick });
  for (const [name, logged] of log) {
    const portal = map.portals.get(name);
    if (!portal) log.delete(name);
    else if (portal.open !== logged.open) log.set(name, { name, open: portal.open, tick: world.tick });
  }
}

/** Writes those that have changed since `baseline`, which is -1 for a client that has confirmed nothing. */
export function writePortals(writer: Writer, log: PortalLog, baseline: number): void {
  let count = 0;
  if (log.size > 0) for (const { tick } of log.values()) if (tick > baseline) count++;
  writeUint(writer, count);
  if (count === 0) return;
  for (const { name, open, tick } of log.values()) {
    if (tick <= baseline) continue;
    writeText(writer, name);
    writeByte(writer, Number(open));
  }
}

export function readPortals(reader: Reader): PortalChange[] {
  return Array.from({ length: readCount(reader) }, () => ({ name: readText(reader), open: readByte(reader) === 1 }));
}
