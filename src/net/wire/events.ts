// The events of a player's own character. They go with its exact state, as a wrong prediction had wrong events too.
import type { WorldEvent } from "../../character/events.ts";
import { findCharacter } from "../../character/stage.ts";
import { type Item, listItemKinds } from "../../world/level/items.ts";
import type { World } from "../../world/world.ts";
import { type Reader, readCount, readText, readUint, type Writer, writeText, writeUint } from "./bytes.ts";

/** An event as the host raised it. */
export interface HostEvent {
  readonly event: WorldEvent;
  /** False if a field could not be sent, or names what the client lacks. Such an event can only confirm a prediction. */
  readonly isWhole: boolean;
}

type Fields = Record<string, unknown>;

/** Things of a world that a field may hold, which go as their kind and their id. */
interface HandleKind {
  readonly name: string;
  find(world: World, id: number): unknown;
}

const CHARACTERS: HandleKind = { name: "character", find: findCharacter };
/** Characters of text in a field, items in a list or record, and how deep those may nest. */
const MAX_TEXT = 256;
const MAX_ITEMS = 16;
const MAX_DEPTH = 2;

/** A record with an id is something of the world, and may hold what only the host should see. */
function isData(value: unknown, depth: number): boolean {
  if (typeof value === "string") return value.length <= MAX_TEXT;
  if (typeof value !== "object" || value === null) {
    return value === null || typeof value === "boolean" || Number.isFinite(value);
  }
  if (depth === 0 || "id" in value || (Symbol.iterator in value && !Array.isArray(value))) return false;
  const items = Object.values(value);
  return items.length <= MAX_ITEMS && items.every((item) => isData(item, depth - 1));
}

function listHandleKinds(world: World): HandleKind[] {
  return [CHARACTERS, ...listItemKinds(world)];
}

/** Data stays as it is. A handle becomes its kind and its id, and anything else nothing. */
function packField(world: World, value: unknown): unknown[] {
  for (const { name, find } of typeof value === "object" && value !== null ? listHandleKinds(world) : []) {
    const known = (value as Partial<Item>).id;
    if (known !== undefined && find(world, known) === value) return [known, name];
  }
  return isData(value, MAX_DEPTH) ? [value] : [];
}

/** Undefined for a handle that this world lacks. */
function unpackField(world: World, value: unknown, kindName: string | undefined): unknown {
  if (kindName === undefined) return value;
  const kind = listHandleKinds(world).find(({ name }) => name === kindName);
  return kind?.find(world, value as number) ?? undefined;
}

/** `tick` is the one that the event is told with. */
export function writeEvent(writer: Writer, world: World, tick: number, { type, tick: _, ...fields }: WorldEvent): void {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  writeUint(writer, world.tick - tick);
  writeText(writer, type);
  writeText(writer, JSON.stringify(given.map(([name, value]) => [name, ...packField(world, value)])));
}

function readEvent(reader: Reader, world: World, now: number): HostEvent {
  const tick = now - readUint(reader, now);
  const type = readText(reader);
  const packed: [name: string, value?: unknown, kind?: string][] = JSON.parse(readText(reader));
  const fields: Fields = Object.fromEntries(
    packed.map(([name, value, kind]) => [name, unpackField(world, value, kind)]),
  );
  const lacksTrigger = (type === "enterTrigger" || type === "exitTrigger") && !fields.trigger;
  const isWhole = !lacksTrigger && !Object.values(fields).includes(undefined);
  return { event: { ...fields, type, tick } as WorldEvent, isWhole };
}

/** A count, and each as its age, its type and its other fields in JSON. `now` is the snapshot's tick. */
export function readEvents(reader: Reader, world: World, now: number): HostEvent[] {
  return Array.from({ length: readCount(reader) }, () => readEvent(reader, world, now));
}
