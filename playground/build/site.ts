// Carries out requests to build. Online they come from players, so they may hold anything and come at any rate.
import { addMesh, type Character, getMeshPose, type Mesh, removeMesh, type Vec3, type World } from "surefoot";
import { describePiece, findKind, findKindOf, KEY_PREFIX, type PieceKind, type Placing } from "./pieces.ts";
import { findObjection, isInReach } from "./rules.ts";

export type BuildRequest =
  | ({ act: "place"; kind: string } & Placing)
  | ({ act: "move"; key: string } & Placing)
  | { act: "remove"; key: string };

export interface Site {
  /** Returns why it was refused, or null if it was done. */
  handle(builder: Character, request: unknown): string | null;
  /** Removes all that was built. */
  clear(): void;
}

export interface SiteLimits {
  /** In all, and of those that one character placed. */
  readonly maxPieces: number;
  readonly maxEach: number;
  /** Requests that a character may make in a second. It can save up as many. */
  readonly rate: number;
}

export const SHARED_LIMITS: SiteLimits = { maxPieces: 500, maxEach: 100, rate: 10 };
export const SOLO_LIMITS: SiteLimits = { maxPieces: 2000, maxEach: 2000, rate: Number.MAX_SAFE_INTEGER };

const FAULTY = "That request makes no sense.";

interface Piece {
  readonly mesh: Mesh;
  /** The id of the character that placed it. */
  readonly owner: number;
}

function readPlacing({ position, turns }: Record<string, unknown>): Placing | null {
  const { x, y, z } = Object(position);
  const isSound = [x, y, z].every(Number.isFinite) && [0, 1, 2, 3].includes(turns as number);
  return isSound ? { position: { x, y, z }, turns: turns as number } : null;
}

export function createSite(world: World, start: Readonly<Vec3>, { maxPieces, maxEach, rate }: SiteLimits): Site {
  const pieces = new Map<unknown, Piece>();
  const allowances = new WeakMap<Character, { left: number; tick: number }>();
  let placed = 0;

  function spendRequest(builder: Character): boolean {
    const { left, tick } = allowances.get(builder) ?? { left: rate, tick: world.tick };
    const saved = Math.min(rate, left + (rate * (world.tick - tick)) / world.tickRate);
    allowances.set(builder, { left: saved >= 1 ? saved - 1 : saved, tick: world.tick });
    return saved >= 1;
  }

  function remove({ mesh }: Piece): void {
    removeMesh(world, mesh);
    pieces.delete(mesh.key);
  }

  /** A piece that is moved keeps its key and its owner. */
  function put(builder: Character, kind: PieceKind | undefined, placing: Placing | null, old?: Piece): string | null {
    if (!kind || !placing) return FAULTY;
    const objection = findObjection({ world, builder, start }, kind, placing);
    if (objection) return objection;
    if (old) remove(old);
    const key = old?.mesh.key ?? `${KEY_PREFIX}${++placed}`;
    pieces.set(key, {
      mesh: addMesh(world, { ...describePiece(kind, placing), key }),
      owner: old?.owner ?? builder.id,
    });
    return null;
  }

  function findShortage({ id }: Character): string | null {
    if (pieces.size >= maxPieces) return `There is room for only ${maxPieces} pieces. Remove some first.`;
    const own = [...pieces.values()].filter(({ owner }) => owner === id);
    return own.length >= maxEach ? `You may have only ${maxEach} pieces. Remove some first.` : null;
  }

  function handle(builder: Character, request: unknown): string | null {
    if (!spendRequest(builder)) return "You are building too fast.";
    const fields: Record<string, unknown> = Object(request);
    const { act, kind, key } = fields;
    if (act === "place") return findShortage(builder) ?? put(builder, findKind(kind), readPlacing(fields));
    if (act !== "move" && act !== "remove") return FAULTY;
    const piece = pieces.get(key);
    if (!piece) return "That piece has gone.";
    if (!isInReach(builder, getMeshPose(world, piece.mesh).position)) return "That is too far away.";
    if (act === "move") return put(builder, findKindOf(piece.mesh), readPlacing(fields), piece);
    remove(piece);
    return null;
  }

  return { handle, clear: () => pieces.forEach(remove) };
}
