// Where a physics adapter and the network meet, so that neither imports the other.
import type { Mesh } from "../../collision/mesh.ts";
import type { World } from "../world.ts";
import type { Item } from "./items.ts";

/** Meshes that stand for a physics engine's colliders. A client may have no such engine, so a host sends them all. */
export const colliderMeshes: WeakSet<Item> = /* @__PURE__ */ new WeakSet();

/** For each client's world: whether its host has, or had, one of the game's own meshes, and so decides where that is. */
export const hostChecks: WeakMap<World, (mesh: Mesh) => boolean> = /* @__PURE__ */ new WeakMap();
