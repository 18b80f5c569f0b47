// The host's crates on a client. It predicts all whose exact state it has, which costs nothing while they sleep, and
// takes them back with its character whenever the host's state differs from what it predicted.

import { readValues, type Value, writeValues } from "../../../base/layout.ts";
import { copyVec3, vec3 } from "../../../base/vector.ts";
import { type Crate, isDescribedBy } from "../../../world/crates/crate.ts";
import { sortCrates, useCrates } from "../../../world/crates/part.ts";
import { type CrateSet, deleteCrate, insertCrate, makeCrate, updateCrate } from "../../../world/crates/set.ts";
import { moveCrates, settleCrates } from "../../../world/crates/tick.ts";
import { reportCrossings } from "../../../world/crates/triggers.ts";
import { adoptLabel } from "../../../world/label.ts";
import type { Client } from "../../client/client.ts";
import { areSameValues } from "../../wire/values.ts";
import type { Arrival, Receiver, Rollback } from "../channel.ts";
import { isShownAtRest, type Replica, resume, show } from "./replica.ts";
import { copyShown } from "./samples.ts";
import type { CrateEntry, CrateNews } from "./wire.ts";

interface Replicas {
  readonly client: Client;
  readonly set: CrateSet;
  /** By id. */
  readonly all: Map<number, Replica>;
  /** All but those that sleep, and are shown, just as the host last said. */
  readonly active: Set<Replica>;
  /** What was predicted for those at each snapshot's tick that the host has yet to report. */
  readonly history: Map<number, Map<Replica, Value[]>>;
  /** Those of which a snapshot since the last comparison had news. */
  readonly heard: Set<Replica>;
  /** The crates that the client's world held, with their states, by id. One that the host has too keeps its handle. */
  readonly setAside: Map<number, { readonly crate: Crate; readonly values: Value[] }>;
  /** The world's tick and the remotes' as the last step left them. */
  readonly last: { tick: number; remoteTick: number };
  /** A crate has come or gone since the last rewind. */
  isStale: boolean;
  isPartial: boolean;
}

function setAside(replicas: Replicas, crate: Crate): void {
  replicas.setAside.set(crate.id, { crate, values: readValues([], crate.state) });
  deleteCrate(replicas.set, crate);
}

function putInState(set: CrateSet, crate: Crate, values: readonly Value[], tick: number): void {
  writeValues(crate.state, values);
  crate.activeAt = tick;
  if (set.byId.get(crate.id) === crate) updateCrate(set, crate);
  else if (!set.world.meshes.has(crate.id)) insertCrate(set, crate);
}

function setHostTriggers({ client: { world } }: Replicas, replica: Replica, triggers: number[]): void {
  reportCrossings(world, replica.crate, replica.triggers, triggers);
  replica.triggers = triggers;
}

function forget(replicas: Replicas, replica: Replica): void {
  const { set, all, active, heard } = replicas;
  const { crate } = replica;
  if (set.byId.get(crate.id) === crate) deleteCrate(set, crate);
  all.delete(crate.id);
  active.delete(replica);
  heard.delete(replica);
  replicas.isStale = true;
}

function follow(replicas: Replicas, { id, description, state }: CrateNews): Replica | undefined {
  const { set, all } = replicas;
  const known = all.get(id);
  if (!description || (known && isDescribedBy(known.crate, description))) return known;
  if (known) forget(replicas, known);
  const local = set.byId.get(id);
  if (local) setAside(replicas, local);
  const own = replicas.setAside.get(id)?.crate;
  const crate = own && isDescribedBy(own, description) ? own : makeCrate(set, description);
  crate.isReplica = true;
  putInState(set, crate, readValues([], state), -1);
  // No count of teleports is negative, so it is first shown with a cut.
  const replica = {
    crate,
    exact: null,
    triggers: [],
    samples: [],
    shown: copyShown(state),
    predicted: null,
    shift: vec3(),
    teleports: -1,
    involvedAt: -Infinity,
  };
  all.set(id, replica);
  replicas.isStale = true;
  return replica;
}

function takeNews(
  replicas: Replicas,
  replica: Replica,
  { description, isExact, state, place }: CrateNews,
  tick: number,
): void {
  const { crate } = replica;
  const values = readValues([], state);
  const { isAsleep, teleports, triggers } = state;
  if (description) adoptLabel(crate, description.label);
  if (!isExact || !replica.exact || !areSameValues(values, replica.exact)) replicas.heard.add(replica);
  replica.exact = isExact ? values : null;
  replica.samples.push({ ...place, tick, teleports, isAsleep });
  replicas.active.add(replica);
  crate.isRemote = !isExact;
  if (!isExact) {
    copyVec3(state.position, replica.shown.position);
    putInState(replicas.set, crate, readValues([], state), -1);
  }
  setHostTriggers(replicas, replica, triggers);
}

/** Brings in those that the prediction has woken, and readies them all for more ticks. */
function resumeAll({ set, all, active, last }: Replicas): void {
  for (let change = set.recent.newest; change && change.tick >= last.tick; change = change.older) {
    const replica = all.get(change.item.id);
    if (replica) active.add(replica);
  }
  for (const replica of active) resume(set, replica);
}

function receive(replicas: Replicas, entries: readonly CrateEntry[], { tick, isPartial }: Arrival): void {
  const { client, all } = replicas;
  let hasChanged = false;
  replicas.isPartial = isPartial;
  resumeAll(replicas);
  for (const entry of entries) {
    const known = all.get(entry.id);
    const replica = entry.state && follow(replicas, entry);
    if (entry.state && replica) takeNews(replicas, replica, entry, tick);
    else if (known) {
      setHostTriggers(replicas, known, []);
      forget(replicas, known);
    }
    hasChanged ||= known !== all.get(entry.id);
  }
  if (hasChanged) client.crates = Array.from(all.values(), ({ crate }) => crate).sort((a, b) => a.id - b.id);
}

/** The best that is known of a crate after a snapshot's tick. A budget may have left out one that was on the move. */
function findStart({ history, isPartial }: Replicas, replica: Replica, tick: number): Value[] | null {
  const newest = replica.samples[replica.samples.length - 1];
  const isOld = isPartial && newest.tick < tick && !newest.isAsleep;
  return (isOld && replica.exact && history.get(tick)?.get(replica)) || replica.exact;
}

function record(replicas: Replicas, tick: number): void {
  resumeAll(replicas);
  const predicted = [...replicas.active].filter(({ exact }) => exact);
  if (predicted.length === 0) replicas.history.delete(tick);
  else replicas.history.set(tick, new Map(predicted.map((it) => [it, readValues([], it.crate.state)])));
}

function isMispredicted(replicas: Replicas, tick: number): boolean {
  const { history, heard, all } = replicas;
  const predicted = history.get(tick);
  for (const earlier of history.keys()) if (earlier < tick) history.delete(earlier);
  let isWrong = [...heard].some((replica) => replica.exact && !predicted?.has(replica));
  heard.clear();
  for (const [replica, values] of predicted ?? []) {
    const start = all.get(replica.crate.id) === replica && findStart(replicas, replica, tick);
    isWrong ||= start ? !areSameValues(values, start) : false;
  }
  return isWrong;
}

function rewind(replicas: Replicas, tick: number): void {
  resumeAll(replicas);
  replicas.isStale = false;
  for (const replica of replicas.active) {
    const start = findStart(replicas, replica, tick);
    if (start) putInState(replicas.set, replica.crate, start, tick);
  }
}

function showAll(replicas: Replicas): void {
  const { client, set, active, last } = replicas;
  resumeAll(replicas);
  for (const replica of active) {
    const { exact, crate } = replica;
    const isSettled = exact && crate.state.isAsleep && isShownAtRest(replica);
    if (isSettled && replica.teleports >= 0 && areSameValues(exact, readValues([], crate.state)))
      active.delete(replica);
    else show(client, set, replica, last);
  }
  last.tick = client.world.tick;
  last.remoteTick = client.remoteTick;
}

function close(replicas: Replicas): void {
  const { client, set, all } = replicas;
  for (const replica of all.values()) forget(replicas, replica);
  for (const { crate, values } of replicas.setAside.values()) {
    putInState(set, Object.assign(crate, { isReplica: false, isRemote: false }), values, -1);
  }
  client.crates = [];
}

export function createCrateReceiver(client: Client): Receiver<CrateEntry> {
  const { set } = useCrates(client.world);
  const replicas: Replicas = {
    client,
    set,
    all: new Map(),
    active: new Set(),
    history: new Map(),
    heard: new Set(),
    setAside: new Map(),
    last: { tick: client.world.tick, remoteTick: -Infinity },
    isStale: false,
    isPartial: false,
  };
  for (const crate of sortCrates(set)) setAside(replicas, crate);
  const rollback: Rollback = {
    record(tick, hash): number {
      if (replicas.all.size > 0) record(replicas, tick);
      return hash;
    },
    check(tick): "stale" | null {
      if (replicas.all.size > 0 && isMispredicted(replicas, tick)) replicas.isStale = true;
      return replicas.isStale ? "stale" : null;
    },
    rewind: (tick) => rewind(replicas, tick),
    moveBodies: (tick) => moveCrates(set, tick),
    finishTick: (tick) => settleCrates(set, tick),
  };
  return {
    rollback,
    receive: (entries, arrival) => receive(replicas, entries, arrival),
    beforeTick: () => resumeAll(replicas),
    beforeRemotes: () => showAll(replicas),
    close: () => close(replicas),
  };
}
