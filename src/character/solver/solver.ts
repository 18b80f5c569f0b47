// The records that the solver's functions share. Each world has one, and it serves one body at a time.

import type { Vec3 } from "../../base/vector.ts";
import { type Candidates, createCandidates } from "../../collision/candidates.ts";
import { createDrop, type Drop } from "../../collision/drop.ts";
import type { Mesh } from "../../collision/mesh.ts";
import type { Scene } from "../../collision/scene.ts";
import type { Character } from "../character.ts";
import { createTurned, type Turned } from "../frame.ts";
import { type Body, createBody } from "./body.ts";
import { createFooting, type Footing } from "./footing.ts";
import { createResolve, createWall, createWalls, MAX_WALLS, type Resolve, type Wall, type Walls } from "./resolve.ts";
import { MAX_STAND_WALLS } from "./stand.ts";

/** What moving meshes did to the body in this tick. */
export interface Ride {
  /** The most metres that a mesh nearby moved. */
  travel: number;
  /** Metres of its own rise that a floor, rising more slowly, has already made for a body in the air. */
  lift: number;
  /** The mesh that leaves the body no room, if any. */
  crusher: Mesh | null;
}

/** Nothing in it outlasts a character's tick: `loadBody` fills it, and `commit` takes its result. */
export interface Solver {
  /** The capsule, which the solver's functions move. */
  readonly body: Body;
  /** The triangles that it can touch. */
  readonly candidates: Candidates;
  /** What it has met so far, and in the end where it got to. */
  readonly resolve: Resolve;
  readonly ride: Ride;
  /** Whose frame the step is in, if any, and what its vectors were on each side as it entered. */
  inFrame: Character | null;
  readonly outside: Turned;
  readonly inside: Turned;
  /** The question that `findFooting` asks. `aimForWalking` and `aimForLanding` prepare it. */
  readonly drop: Drop;
  /** The answer of `findFooting`. */
  readonly footing: Footing;
  /** The answer of `findBlocker`. */
  readonly blocker: Wall;
  /** The upright planes that the last `stand` pushed the body out of. */
  readonly standWalls: Walls;
  /** The planes that the last `pushOut` pushed the body out of. */
  readonly pushWalls: Walls;
}

/** `wish` is the step's, which the solver reads and never writes. */
export function createSolver(scene: Scene, wish: Readonly<Vec3>): Solver {
  return {
    body: createBody(wish),
    candidates: createCandidates(scene),
    resolve: createResolve(),
    ride: { travel: 0, lift: 0, crusher: null },
    inFrame: null,
    outside: createTurned(),
    inside: createTurned(),
    drop: createDrop(),
    footing: createFooting(),
    blocker: createWall(),
    standWalls: createWalls(MAX_STAND_WALLS),
    pushWalls: createWalls(MAX_WALLS),
  };
}
