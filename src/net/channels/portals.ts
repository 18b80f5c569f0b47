// Which portals are open. They go by id, as the name that one gets by default follows the order of adding.
import { createRecentList, forgetRecent, noteRecent, type RecentList } from "../../base/recent.ts";
import type { Portal } from "../../cells/portal.ts";
import { findCellMap, writeOpen } from "../../world/rooms/map.ts";
import type { World } from "../../world/world.ts";
import type { Client } from "../client/client.ts";
import { type Reader, readByte, readUint, type Writer, writeByte, writeUint } from "../wire/bytes.ts";
import type { Arrival, Receiver, Sender, Share } from "./channel.ts";
import { createLatest, keepLatest, type Latest } from "./latest.ts";

interface PortalChange {
  readonly id: number;
  readonly open: boolean;
}

/** On the host: each portal that has been added in play or has changed, and the snapshot at which it last did. */
type PortalLog = RecentList<Portal>;

/** What a client has yet to do to portals, by id. */
interface Owed {
  readonly client: Client;
  /** The step at which to close each. */
  readonly closing: Map<number, number>;
  readonly latest: Latest<number, boolean>;
}

function logChanges(log: PortalLog, world: World): void {
  const changed = findCellMap(world)?.changed;
  if (!changed?.size) return;
  for (const portal of changed) noteRecent(log, portal, world.tick);
  changed.clear();
}

/** Writes those that have changed since the client last heard of them. */
function writeLog(writer: Writer, log: PortalLog, share: Share): number {
  let count = 0;
  for (let change = log.newest; change && change.tick > share.oldest; change = change.older) {
    if (change.tick <= share.findHeard(change.item.id)) continue;
    writeUint(writer, change.item.id);
    writeByte(writer, Number(change.item.open));
    share.offer(change.item.id, null);
    count++;
  }
  return count;
}

function setOpen({ client }: Owed, id: number, open: boolean): void {
  const map = findCellMap(client.world);
  const portal = map?.portalsById.get(id);
  if (map && portal) writeOpen(map, portal, open);
}

function receiveChanges(owed: Owed, changes: readonly PortalChange[], { interval, isFirst }: Arrival): void {
  const { client, closing, latest } = owed;
  // The first snapshot of a session names only the portals that its host has changed.
  if (isFirst) for (const it of findCellMap(client.world)?.toggled ?? []) setOpen(owed, it.id, it.startsOpen);
  for (const { id, open } of changes) {
    keepLatest(latest, id, open);
    if (open || isFirst) {
      closing.delete(id);
      setOpen(owed, id, open);
    } else if (!closing.has(id)) {
      // Its door takes this long to glide shut, and the room beyond must be drawn until it has.
      closing.set(id, client.timing.steps + interval);
    }
  }
}

function closeDue(owed: Owed): void {
  const { client, closing } = owed;
  if (closing.size === 0) return;
  for (const [id, step] of closing) {
    if (step > client.timing.steps) continue;
    closing.delete(id);
    setOpen(owed, id, false);
  }
}

export function createPortalSender(world: World): Sender {
  const log: PortalLog = createRecentList();
  const map = findCellMap(world);
  if (map) for (const portal of map.toggled) map.changed.add(portal);
  return {
    onAddItem(kind, item): void {
      // A client may remember another state, of one that had the key before.
      if (kind === "portal") findCellMap(world)?.changed.add(item as Portal);
    },
    onRemoveItem: (_, item) => forgetRecent(log, item as Portal),
    beforeSnapshot: () => logChanges(log, world),
    openStream: () => (writer, _peer, _own, share) => writeLog(writer, log, share),
  };
}

export function readPortalChange(reader: Reader): PortalChange {
  return { id: readUint(reader), open: readByte(reader) === 1 };
}

export function createPortalReceiver(client: Client): Receiver<PortalChange> {
  const latest = createLatest<number, boolean>((id) => findCellMap(client.world)?.portalsById.has(id) === true);
  const owed: Owed = { client, closing: new Map(), latest };
  return {
    receive: (changes, arrival) => receiveChanges(owed, changes, arrival),
    onAddItem(kind, { id }): void {
      const open = kind === "portal" ? latest.entries.get(id) : undefined;
      if (open !== undefined) setOpen(owed, id, open);
    },
    afterStep: () => closeDue(owed),
  };
}
