// Which portals are open. They go by name, as a level's chunks may be added in any order.
import { findCellMap, writeOpen } from "../../world/rooms/map.ts";
import type { World } from "../../world/world.ts";
import type { Client } from "../client/client.ts";
import { type Reader, readByte, readText, type Writer, writeByte, writeText } from "../wire/bytes.ts";
import type { Arrival, Receiver, Sender } from "./channel.ts";
import { createLatest, keepLatest, type Latest } from "./latest.ts";

interface PortalChange {
  readonly name: string;
  readonly open: boolean;
}

/** On the host, by name: each portal that has been added in play or seen to change, and the snapshot at which it last did. */
type PortalLog = Map<string, PortalChange & { readonly tick: number }>;

/** What a client has yet to do to portals, by name. */
interface Owed {
  readonly client: Client;
  /** The step at which to close each. */
  readonly closing: Map<string, number>;
  readonly latest: Latest<string, boolean>;
}

function logChanges(log: PortalLog, world: World): void {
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
function writeLog(writer: Writer, log: PortalLog, baseline: number): number {
  if (log.size === 0) return 0;
  let count = 0;
  for (const { name, open, tick } of log.values()) {
    if (tick <= baseline) continue;
    writeText(writer, name);
    writeByte(writer, Number(open));
    count++;
  }
  return count;
}

function setOpen({ client }: Owed, name: string, open: boolean): void {
  const map = findCellMap(client.world);
  const portal = map?.portals.get(name);
  if (map && portal) writeOpen(map, portal, open);
}

function receiveChanges(owed: Owed, changes: readonly PortalChange[], { interval, isFirst }: Arrival): void {
  const { client, closing, latest } = owed;
  // The first snapshot of a session names only the portals that its host has changed.
  if (isFirst) for (const it of findCellMap(client.world)?.toggled ?? []) setOpen(owed, it.name, it.startsOpen);
  for (const { name, open } of changes) {
    keepLatest(latest, name, open);
    if (open || isFirst) {
      closing.delete(name);
      setOpen(owed, name, open);
    } else if (!closing.has(name)) {
      // Its door takes this long to glide shut, and the room beyond must be drawn until it has.
      closing.set(name, client.timing.steps + interval);
    }
  }
}

function closeDue(owed: Owed): void {
  const { client, closing } = owed;
  if (closing.size === 0) return;
  for (const [name, step] of closing) {
    if (step > client.timing.steps) continue;
    closing.delete(name);
    setOpen(owed, name, false);
  }
}

export function createPortalSender(world: World): Sender {
  const log: PortalLog = new Map();
  return {
    onAddItem(kind, { name }): void {
      const portal = kind === "portal" && findCellMap(world)?.portals.get(name);
      // A client may remember another state, of one that had the name before.
      if (portal) log.set(name, { name, open: portal.open, tick: world.tick + 1 });
    },
    beforeSnapshot: () => logChanges(log, world),
    openStream: () => (writer, peer) => writeLog(writer, log, peer.confirmed),
  };
}

export function readPortalChange(reader: Reader): PortalChange {
  return { name: readText(reader), open: readByte(reader) === 1 };
}

export function createPortalReceiver(client: Client): Receiver<PortalChange> {
  const latest = createLatest<string, boolean>((name) => findCellMap(client.world)?.portals.has(name) === true);
  const owed: Owed = { client, closing: new Map(), latest };
  return {
    receive: (changes, arrival) => receiveChanges(owed, changes, arrival),
    onAddItem(kind, { name }): void {
      const open = kind === "portal" ? latest.entries.get(name) : undefined;
      if (open !== undefined) setOpen(owed, name, open);
    },
    afterStep: () => closeDue(owed),
  };
}
