// A host's work with no sockets. Real clients play once, and what they sent is then fed to a new host, which is timed.
import { spawnCharacter } from "surefoot";
import {
  addPeer,
  createClient,
  createHost,
  type Host,
  type HostOptions,
  receiveFromHost,
  receiveFromPeer,
  stepClient,
  stepHost,
} from "surefoot/net";
import type { TriangleMesh } from "../../testing/shapes.ts";
import { TICK_RATE } from "../drivers/driver.ts";
import { measureCpu, median } from "../meters.ts";
import { createField, findStart, steer } from "./field.ts";

/** For one player and one second. */
export interface Cost {
  cpuMicros: number;
  bytesDown: number;
}

export interface Rehearsal extends HostOptions {
  ground: TriangleMesh;
  count: number;
  seconds: number;
}

/** What each client sent in one tick. */
type Messages = (Uint8Array | null)[];

/** Seconds of joining that are not measured. */
export const SETTLING = 1;
const RUNS = 5;

function seat({ ground, count, ...options }: Rehearsal, send: (index: number, bytes: Uint8Array) => void): Host {
  const host = createHost(createField(ground), options);
  for (let index = 0; index < count; index++) {
    const character = spawnCharacter(host.world, { position: findStart(index, count) });
    addPeer(host, { character, send: (bytes) => send(index, bytes) });
  }
  return host;
}

function runTick(host: Host, messages: Messages): void {
  for (let index = 0; index < messages.length; index++) {
    const bytes = messages[index];
    if (bytes) receiveFromPeer(host, host.peers[index], bytes);
  }
  stepHost(host);
}

const countBytes = ({ peers }: Host): number => peers.reduce((sum, { stats }) => sum + stats.bytesSent, 0);

/** Returns each tick's messages, and what they led to. */
function record(rehearsal: Rehearsal): { ticks: Messages[]; bytes: number; inView: number } {
  const { ground, count, seconds } = rehearsal;
  const ticks: Messages[] = [];
  const clients = Array.from({ length: count }, (_, index) =>
    createClient(createField(ground), { send: (bytes) => ticks[ticks.length - 1].splice(index, 1, bytes) }),
  );
  const host = seat(rehearsal, (index, bytes) => receiveFromHost(clients[index], bytes));
  for (let tick = 0; tick < (SETTLING + seconds) * TICK_RATE; tick++) {
    ticks.push(clients.map(() => null));
    for (const [index, client] of clients.entries()) {
      steer(client.input, index, tick);
      stepClient(client);
    }
    runTick(host, ticks[tick]);
  }
  return { ticks, bytes: countBytes(host), inView: clients.reduce((sum, it) => sum + it.remotes.length, 0) / count };
}

export function rehearse(rehearsal: Rehearsal): Cost & { inView: number } {
  const { ticks, bytes, inView } = record(rehearsal);
  const playerSeconds = rehearsal.count * rehearsal.seconds;
  const [settling, playing] = [ticks.slice(0, SETTLING * TICK_RATE), ticks.slice(SETTLING * TICK_RATE)];
  let settledBytes = 0;
  const micros = Array.from({ length: RUNS }, () => {
    const host = seat(rehearsal, () => {});
    for (const messages of settling) runTick(host, messages);
    settledBytes = countBytes(host);
    const spent = measureCpu(() => {
      for (const messages of playing) runTick(host, messages);
    });
    if (countBytes(host) !== bytes) throw new Error("The timed host did not send what the recorded one did.");
    return spent;
  });
  return { cpuMicros: median(micros) / playerSeconds, bytesDown: (bytes - settledBytes) / playerSeconds, inView };
}
