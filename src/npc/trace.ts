// A record of each NPC every few seconds, for finding out afterwards what went wrong.
import { copyVec3, distance, type Vec3, vec3 } from "../base/vector.ts";
import { measureLine } from "./navigation/paths/path.ts";
import { type Crowd, checkCrowd, getGait, listPathPoints, type Npc } from "./npc.ts";
import type { NpcSettings } from "./settings.ts";
import type { Activity, Gait } from "./state.ts";

/** One NPC at one moment. Lengths are in metres, to the nearest centimetre. */
export interface NpcTraceRecord {
  /** The world's tick. */
  tick: number;
  /** Its character's id. */
  id: number;
  /** Its setting of that name. */
  behaviour: NpcSettings["behaviour"];
  /** What it is doing. */
  activity: Activity;
  /** The id of the character that it minds, or 0. */
  target: number;
  /** What is left of its path. */
  pathLength: number;
  /** As `getGait` gives it. */
  gait: Gait;
  /** Whether it stands on ground. */
  grounded: boolean;
  /** The soles of its feet. */
  position: Vec3;
  /** The straight line from where it was at the last sample, for each second since. */
  movedPerSecond: number;
  /** Metres per second, as the gait sees it. */
  measuredSpeed: number;
  /** Legs of its journey that it has given up since it last made progress. */
  blockedLegs: number;
}

export interface Trace {
  records: NpcTraceRecord[];
  readonly last: WeakMap<Npc, { position: Vec3; text: string }>;
}

/** A game that never reads the trace loses the oldest half of this many records, and not its memory. */
const MAX_RECORDS = 100_000;

/** Switches the trace on or off. It starts off, and changes nothing that NPCs do. */
export function setNpcTrace(crowd: Crowd, isOn: boolean): void {
  checkCrowd("setNpcTrace", crowd);
  crowd.trace = isOn ? (crowd.trace ?? { records: [], last: new WeakMap() }) : null;
}

/** Takes the records made since the last call. One that would repeat an NPC's last is left out. */
export function readNpcTrace(crowd: Crowd): NpcTraceRecord[] {
  checkCrowd("readNpcTrace", crowd);
  return crowd.trace?.records.splice(0) ?? [];
}

function round(metres: number): number {
  return Math.round(metres * 100) / 100 + 0;
}

/** Metres that it still has to walk. */
export function measurePath(crowd: Crowd, npc: Npc): number {
  return measureLine(listPathPoints(crowd, npc));
}

function sample(crowd: Crowd, npc: Npc, before: Readonly<Vec3>): Omit<NpcTraceRecord, "tick"> {
  const { character, state, settings } = npc;
  const { position, support, smoothSpeed } = character.state;
  return {
    id: character.id,
    behaviour: settings.behaviour,
    activity: state.activity,
    target: state.target,
    pathLength: round(measurePath(crowd, npc)),
    gait: getGait(crowd, npc),
    grounded: support === "ground",
    position: vec3(round(position.x), round(position.y), round(position.z)),
    movedPerSecond: round(distance(before, position) / (countTicksBetween(crowd) / crowd.world.tickRate)),
    measuredSpeed: round(smoothSpeed),
    blockedLegs: state.progress.blockedLegs,
  };
}

function countTicksBetween({ settings, world }: Crowd): number {
  return Math.max(1, Math.round(settings.traceEvery * world.tickRate));
}

export function recordTrace(crowd: Crowd, { records, last }: Trace): void {
  if (crowd.tick % countTicksBetween(crowd) !== 0) return;
  for (const npc of crowd.npcs) {
    const { position } = npc.character.state;
    const before = last.get(npc);
    const record = sample(crowd, npc, before?.position ?? position);
    const text = JSON.stringify(record);
    if (text !== before?.text) records.push({ tick: crowd.world.tick, ...record });
    last.set(npc, { position: copyVec3(vec3(), position), text });
  }
  if (records.length > MAX_RECORDS) records.splice(0, records.length - MAX_RECORDS / 2);
}
