import type * as Rapier from "@dimforge/rapier3d-compat";
import { checkFunction } from "../../base/kinds.ts";
import { MASK, type OptionTable, readOptions } from "../../base/options.ts";
import type { Character } from "../../character/character.ts";
import { ALL_LAYERS, type Mesh } from "../../collision/mesh.ts";
import { checkHandle } from "../../world/handles.ts";
import { findPart, type PartKey, removePart, usePart } from "../../world/part.ts";
import { onBeforeTick } from "../../world/tick.ts";
import { checkWorld, type World } from "../../world/world.ts";
import { checkInternals, noteStep, watchChanges } from "./changes.ts";
import { createCopies, dropCopies, updateCopies } from "./copies/copies.ts";
import { ALL_GROUPS } from "./copies/descriptions.ts";
import { findShownMesh, followHost } from "./hosted.ts";
import { type ColliderMeshOptions, dropMirror, followColliders, type Mirrors } from "./mirror.ts";
import { pushAhead, resistBodies, type Strength } from "./push.ts";
import { correctParents, isAlive, wrapStep } from "./stepping.ts";
import { type Loads, liftLoads, weighOnGround } from "./weight.ts";

export type { ColliderMeshOptions };

/** For `connectRapier`. */
export interface RapierOptions {
  /** A character's kilograms. Default 70. */
  mass?: number;
  /** The most newtons with which a character pushes. Default 800. */
  pushForce?: number;
  /** The characters' memberships and filter, as for a collider's `setCollisionGroups`. Default: all of both. */
  collisionGroups?: number;
  /** A bit mask of the layers whose meshes block Rapier's dynamic bodies. With 0, nothing is added to Rapier. Default: all. */
  bodiesCollideWith?: number;
  /** Whether a collider blocks characters, asked before every tick. Sensors and soft bodies never do. Default: all do. */
  filter?(collider: Rapier.Collider): boolean;
  /** The key, surface and so on of a collider's mesh, asked when that is made. Default: those of `addMesh`. */
  getMeshOptions?(collider: Rapier.Collider): ColliderMeshOptions | undefined;
}

/** The tie between a world and a Rapier world. */
export interface RapierLink {
  /** The world whose characters meet the colliders. */
  readonly world: World;
  /** The Rapier world that has them. */
  readonly physics: Rapier.World;
  /** @internal */
  readonly mirrors: Mirrors;
  /** @internal */
  stop(): void;
}

const RAPIER: PartKey = { name: "rapier" };
const MAX_STRENGTH = 1e9;

function actOnBodies(mirrors: Mirrors, character: Character, strength: Strength): void {
  if (character.state.hold !== "free") return;
  pushAhead(mirrors, character, strength);
  resistBodies(mirrors, character, strength);
}

const RAPIER_OPTIONS = {
  mass: { default: 70, range: [0, MAX_STRENGTH], aka: "characterMass|weight", hint: "It is in kilograms." },
  pushForce: {
    default: 800,
    range: [0, MAX_STRENGTH],
    aka: "maxStrength|push(Power|Strength)|applyImpulsesToDynamicBodies",
    hint: "It is in newtons.",
  },
  collisionGroups: { default: ALL_GROUPS, range: MASK, aka: "(filter|interaction)?Groups" },
  bodiesCollideWith: { default: ALL_LAYERS, range: MASK },
  filter: { check: checkFunction, aka: "filter(Predicate|Flags)|predicate", hint: "It is a function of a collider." },
  getMeshOptions: { check: checkFunction, aka: "meshOptions" },
} satisfies OptionTable<RapierOptions>;

/**
 * Makes a Rapier world's colliders block and carry characters, and makes characters push its dynamic bodies, which
 * the world's meshes block in turn. The game still steps Rapier itself, best once before each tick.
 */
export function connectRapier(world: World, physics: Rapier.World, options: RapierOptions = {}): RapierLink {
  checkWorld("connectRapier", world);
  const { mass, pushForce, collisionGroups, bodiesCollideWith, filter, getMeshOptions } = readOptions(
    "connectRapier",
    options,
    RAPIER_OPTIONS,
  );
  if (typeof physics?.forEachCollider !== "function") {
    throw new TypeError(
      "connectRapier: the second argument must be a Rapier World, as from new RAPIER.World(gravity).",
    );
  }
  checkInternals(physics);
  if (findPart(world, RAPIER)) {
    throw new RangeError("connectRapier: this world is already connected. Call disconnectRapier first.");
  }

  correctParents(physics);
  const byMesh: Mirrors["byMesh"] = new Map();
  const changes = watchChanges(physics);
  const copies = createCopies(world, changes, byMesh, bodiesCollideWith);
  const mirrors: Mirrors = {
    world,
    physics,
    byCollider: new Map(),
    byMesh,
    changes,
    moving: new Set(),
    filtered: new Set(),
    copies: copies.colliders,
    collisionGroups,
    seconds: 0,
    tick: world.tick,
    filter,
    getMeshOptions,
  };
  const loads: Loads = new Map();
  const strength = { mass, pushForce };
  const part = usePart(world, RAPIER, () => ({
    finishTick(): void {
      for (const character of world.characters) actOnBodies(mirrors, character, strength);
      followHost(mirrors);
    },
  }));
  const unsubscribe = onBeforeTick(world, () => followColliders(mirrors));
  const unwrap = wrapStep(physics, (step) => {
    updateCopies(copies);
    for (const character of world.characters) weighOnGround(mirrors, loads, character, mass);
    step();
    noteStep(changes);
    liftLoads(loads);
    followHost(mirrors);
    mirrors.seconds += physics.timestep;
  });
  const stop = (): void => {
    unsubscribe();
    unwrap();
    changes.stop();
    dropCopies(copies);
    if (findPart(world, RAPIER) === part) removePart(world, RAPIER);
    for (const mirror of mirrors.byCollider.values()) dropMirror(mirrors, mirror);
  };
  try {
    followColliders(mirrors);
  } catch (error) {
    stop();
    throw error;
  }
  return { world, physics, mirrors, stop };
}

/** Removes the colliders' meshes and the meshes' colliders, and leaves Rapier alone from then on. Call it before freeing the Rapier world. */
export function disconnectRapier(link: RapierLink): void {
  checkHandle("disconnectRapier", link, "mirrors", "what connectRapier returned");
  link.stop();
}

/** The collider that a mesh, from a hit or a query, stands for. It is null for any other mesh, and once the collider is removed. */
export function findCollider(link: RapierLink, mesh: Mesh | null | undefined): Rapier.Collider | null {
  checkHandle("findCollider", link, "mirrors", "what connectRapier returned");
  const collider = mesh && link.mirrors.byMesh.get(mesh.id)?.collider;
  return collider && isAlive(link.physics, collider) ? collider : null;
}

/** The mesh that stands for a collider, or null. It is replaced when the shape changes, or a fixed collider first moves. */
export function findColliderMesh(link: RapierLink, collider: Rapier.Collider): Mesh | null {
  checkHandle("findColliderMesh", link, "mirrors", "what connectRapier returned");
  const mirror = link.mirrors.byCollider.get(collider);
  return (mirror && findShownMesh(link.world, mirror)) ?? null;
}
