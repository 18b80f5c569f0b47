// Which portals are open. They go by name, as a level's chunks may be added in any order.
import { createRecentList, forgetRecent, noteRecent, type RecentList } from "../../base/recent.ts";
import type { Portal } from "../../cells/portal.ts";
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

/** On the host: each portal that has been added in play or has changed, and the snapshot at which it last did. */
type PortalLog = RecentList<Portal>;

/** What a client has yet to do to portals, by name. */
interface Owed {
  readonly client: Client;
  /** The step at which to close each. */
  readonly closing: Map<string, number>;
  readonly latest: Latest<string, boolean>;
}

function logChanges(log: PortalLog, world: World): void {
  const changed = findCellMap(world)?.changed;
  if (!changed?.size) return;
  for (const portal of changed) noteRecent(log, portal, world.tick);
  changed.clear();
}

/** Writes those that have changed since `baseline`, which is -1 for a client that has confirmed nothing. */
function writeLog(writer: Writer, log: PortalLog, baseline: number): number {
  let count = 0;
  for (let change = log.newest; change && change.tick > baseline; change = change.older) {
    writeText(writer, change.item.name);
    writeByte(writer, Number(change.item.open));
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
  const log: PortalLog = createRecentList();
  const map = findCellMap(world);
  if (map) for (const portal of map.toggled) map.changed.add(portal);
  return {
    onAddItem(kind, item): void {
      // A client may remember another state, of one that had the name before.
      if (kind === "portal") findCellMap(world)?.changed.add(item as Portal);
    },
    onRemoveItem: (_, item) => forgetRecent(log, item as Portal),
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
