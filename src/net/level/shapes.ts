// The shapes that a client need not ask for: those of its world's meshes, and those that it was sent of late.
import type { Mesh } from "../../collision/mesh.ts";
import type { Shape } from "../../collision/shape.ts";
import { buildShape } from "../../collision/shapes/create.ts";
import type { ShapeOptions } from "../../collision/shapes/options.ts";
import { MAX_WEIGHT, releaseShape, type ShapeStock, stockShape, weighShape } from "./shared.ts";

export interface ShapeStore {
  readonly stock: ShapeStock;
  /** Meshes that are not in the stock yet. Their triangles are read only if a shape is ever looked for. */
  readonly unread: Set<Mesh>;
  /** Oldest first. A mesh that is taken away often comes back. */
  readonly received: Shape[];
  weight: number;
}

const MAX_RECEIVED = 4 * MAX_WEIGHT;
/** What any shape costs to keep, besides its numbers. */
const OVERHEAD = 1000;

export function createShapeStore(): ShapeStore {
  return { stock: new Map(), unread: new Set(), received: [], weight: 0 };
}

export function forgetMesh({ stock, unread }: ShapeStore, mesh: Mesh): void {
  if (!unread.delete(mesh)) releaseShape(stock, mesh.shape);
}

export function findShape({ stock, unread }: ShapeStore, fingerprint: string): Shape | undefined {
  for (const { shape } of unread) stockShape(stock, shape);
  unread.clear();
  return stock.get(fingerprint)?.shape;
}

/** Throws if the data is no shape. */
export function buildSentShape(fingerprint: string, data: unknown): Shape {
  // The host's name for it holds, so that no difference can make it be asked for without end.
  return Object.assign(buildShape("The host's shape", data as ShapeOptions), { fingerprint });
}

/** For one that was asked for. A small one that came with its mesh goes with it, as it would be sent again. */
export function receiveShape(store: ShapeStore, fingerprint: string, data: unknown): void {
  const { stock, received } = store;
  const shape = buildSentShape(fingerprint, data);
  stockShape(stock, shape);
  received.push(shape);
  store.weight += OVERHEAD + weighShape(shape);
  while (store.weight > MAX_RECEIVED && received.length > 1) {
    const oldest = received.shift() as Shape;
    store.weight -= OVERHEAD + weighShape(oldest);
    releaseShape(stock, oldest);
  }
}
