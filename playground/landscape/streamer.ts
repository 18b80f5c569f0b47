// Keeps the chunks round a point in a world, and marks everywhere else as not loaded. It needs no DOM.
import {
  type AddedLevel,
  addLevel,
  createShape,
  markLoaded,
  markUnloaded,
  type RegionBounds,
  removeLevel,
  type Vec3,
  type World,
} from "surefoot";
import { CHUNK_SIZE, type Chunk, type ChunkPlace } from "./chunk.ts";
import { PROP_SHAPES } from "./props.ts";

export interface StreamerOptions {
  /** Metres within which a chunk is wanted. */
  range: number;
  /** Has a chunk built. Hand each to `receive`, in the order of asking. */
  request(place: ChunkPlace): void;
  /** Shows a chunk, and returns what hides it again. */
  show(chunk: Chunk): () => void;
}

export interface Streamer {
  readonly loaded: ReadonlyMap<string, unknown>;
  /** Call it in every frame. */
  follow(point: Readonly<Vec3>): void;
  receive(chunk: Chunk): void;
  /** Takes every chunk out, and leaves the world loaded everywhere. */
  stop(): void;
}

interface Loaded extends ChunkPlace {
  readonly added: AddedLevel;
  hide(): void;
}

/** Few, so that after a teleport the chunk underfoot has little to queue behind. */
const MAX_REQUESTS = 3;
/** Metres beyond the range for which a chunk is kept, or one on the border would come and go with every step. */
const SLACK = 48;

function keyOf({ column, row }: ChunkPlace): string {
  return `chunk ${column} ${row}`;
}

function findRegion({ column, row }: ChunkPlace): RegionBounds {
  const corner = (side: number): Partial<Vec3> => ({ x: (column + side) * CHUNK_SIZE, z: (row + side) * CHUNK_SIZE });
  return { min: corner(-0.5), max: corner(0.5) };
}

function measureGap({ column, row }: ChunkPlace, { x, z }: Readonly<Vec3>): number {
  const beyond = (offset: number): number => Math.max(0, Math.abs(offset) - CHUNK_SIZE / 2);
  return Math.hypot(beyond(x - column * CHUNK_SIZE), beyond(z - row * CHUNK_SIZE));
}

/** Nearest first. */
function listNear(point: Readonly<Vec3>, range: number): ChunkPlace[] {
  const reach = Math.ceil(range / CHUNK_SIZE);
  const side = 2 * reach + 1;
  const square = Array.from({ length: side * side }, (_, i) => ({
    column: Math.round(point.x / CHUNK_SIZE) - reach + (i % side),
    row: Math.round(point.z / CHUNK_SIZE) - reach + Math.floor(i / side),
  }));
  return square
    .filter((it) => measureGap(it, point) < range)
    .sort((a, b) => measureGap(a, point) - measureGap(b, point));
}

export function startStreamer(world: World, { range, request, show }: StreamerOptions): Streamer {
  const shapes = new Map(Object.entries(PROP_SHAPES).map(([kind, options]) => [kind, createShape(options)]));
  const loaded = new Map<string, Loaded>();
  const asked: ChunkPlace[] = [];
  markUnloaded(world, {});

  function load(place: ChunkPlace, chunk: Chunk): void {
    const key = keyOf(place);
    const { x, z } = chunk.ground;
    const ground = { key, name: "ground", shape: createShape(chunk.shape), position: { x, y: 0, z } };
    const props = chunk.props.map(({ kind, ...placed }, i) => ({
      ...placed,
      key: `${key} prop ${i}`,
      name: kind,
      shape: shapes.get(kind),
    }));
    const added = addLevel(world, { meshes: [ground, ...props], streamed: true });
    markLoaded(world, findRegion(place));
    loaded.set(key, { ...place, added, hide: show(chunk) });
  }

  function unload(chunk: Loaded): void {
    removeLevel(world, chunk.added);
    markUnloaded(world, findRegion(chunk));
    chunk.hide();
    loaded.delete(keyOf(chunk));
  }

  return {
    loaded,
    follow(point) {
      for (const chunk of loaded.values()) if (measureGap(chunk, point) > range + SLACK) unload(chunk);
      const coming = new Set(asked.map(keyOf));
      const missing = listNear(point, range).filter((it) => !loaded.has(keyOf(it)) && !coming.has(keyOf(it)));
      for (const place of missing.slice(0, MAX_REQUESTS - asked.length)) {
        asked.push(place);
        request(place);
      }
    },
    receive(chunk) {
      const place = asked.shift();
      if (place) load(place, chunk);
    },
    stop() {
      asked.length = 0;
      loaded.forEach(unload);
      markLoaded(world, {});
    },
  };
}
