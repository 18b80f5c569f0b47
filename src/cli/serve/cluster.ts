// `serve --redis`: Colyseus's own presence and driver, and a list of the processes for pages to fall back on.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import type { ServerOptions } from "@colyseus/core";
import { importPeers } from "../../adapters/colyseus/peers.ts";

type Core = typeof import("@colyseus/core");

const REDIS_PORT = 6379;
/** Milliseconds for Redis to answer at the start. After that its client retries by itself. */
const PATIENCE = 5000;
/** Milliseconds. */
const ANNOUNCE_INTERVAL = 1000;
/** Public addresses, by process id. */
const ADDRESSES = "surefoot:addresses";

/**
 * Makes commands wait for a Redis that is away. They would fail after twenty tries, and Colyseus, which does not await
 * them all, would end the process.
 */
function withPatience(url: string): string {
  const patient = new URL(url);
  patient.searchParams.set("maxRetriesPerRequest", "null");
  return patient.href;
}

export async function connectCluster(url: string): Promise<Pick<ServerOptions, "presence" | "driver">> {
  const [{ RedisPresence }, { RedisDriver }] = await importPeers("--redis", ["redis-presence", "redis-driver"], () =>
    Promise.all([import("@colyseus/redis-presence"), import("@colyseus/redis-driver")]),
  );
  // The URL is never shown whole, as it may hold a password.
  const { hostname, port, host } = new URL(url);
  try {
    const socket = connect(Number(port || REDIS_PORT), hostname.replace(/[[\]]/g, ""));
    await inTime(once(socket, "connect")).finally(() => socket.destroy());
    const presence = new RedisPresence(withPatience(url));
    await inTime(presence.exists(ADDRESSES));
    return { presence, driver: new RedisDriver(withPatience(url)) };
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    throw new Error(`Redis at ${host} cannot be used (${code ?? message}). Start it, or correct --redis.`, { cause });
  }
}

function inTime(work: Promise<unknown>): Promise<unknown> {
  const late = setTimeout(PATIENCE, null, { ref: false }).then(() => Promise.reject(new Error("no answer")));
  return Promise.race([work, late]);
}

/** Writes all that the cluster knows of this process, if that is not there. */
async function announce({ matchMaker }: Core, address: string): Promise<void> {
  const { presence, processId, stats } = matchMaker;
  const isListed = await presence.hget(ADDRESSES, processId);
  if (isListed || matchMaker.state !== matchMaker.MatchMakerState.READY) return;
  await stats.persist(true);
  await matchMaker.restoreMissingRoomCaches();
  await presence.hset(ADDRESSES, processId, address);
}

/** Announces this process now, and again whenever Redis has forgotten it, as after a restart. */
export async function keepAnnounced(core: Core, address: string): Promise<void> {
  async function repeat(): Promise<void> {
    for (;;) {
      await setTimeout(ANNOUNCE_INTERVAL, null, { ref: false });
      // Redis's client reports an outage itself.
      await announce(core, address).catch(() => {});
    }
  }
  await announce(core, address);
  repeat();
}

/** The public address of each process that Colyseus holds to be alive. The rest are forgotten. */
export async function listProcesses({ matchMaker: { presence, stats } }: Core): Promise<string[]> {
  const addresses = await presence.hgetall(ADDRESSES);
  const living = (await stats.fetchAll()).map(({ processId }) => processId);
  for (const id of Object.keys(addresses)) if (!living.includes(id)) await presence.hdel(ADDRESSES, id);
  return living.flatMap((id) => addresses[id] ?? []);
}
