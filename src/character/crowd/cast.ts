import { boxToLocal } from "../../base/pose.ts";
import { UP } from "../../base/up.ts";
import { copyVec3, emptyBox, isSameVec3, vec3 } from "../../base/vector.ts";
import { type BoxIndex, findInIndex } from "../../collision/box-index.ts";
import { castAtCapsule, touchCapsule } from "../../collision/cast/capsule.ts";
import { toCastFrame } from "../../collision/cast/frame.ts";
import { type Cast, copyImpact, createImpact, type Impact, type LeaningCapsule } from "../../collision/cast/path.ts";
import { aimWalk, beginIndexWalk, createWalk, nextItem } from "../../collision/cast/walk.ts";
import type { Contact } from "../../collision/closest.ts";
import { boxCapsule } from "../../collision/overlap.ts";
import { findLowerCentre } from "../centre.ts";
import type { Character } from "../character.ts";
import type { Stage } from "../stage.ts";
import { type FiledBody, findBodies } from "./bodies.ts";

const target: LeaningCapsule = { centre: vec3(), up: vec3(), span: 0, radius: 0 };
const walk = /* @__PURE__ */ createWalk();
const candidate = /* @__PURE__ */ createImpact();
const around = /* @__PURE__ */ emptyBox();
const turned = /* @__PURE__ */ emptyBox();

/** A character's capsule, in a cast's frame or else in the world's. The next call overwrites the record. */
export function capsuleOf(character: Character, cast?: Cast): LeaningCapsule {
  const { state, settings } = character;
  const { centre, up } = target;
  const { radius } = settings;
  copyVec3(up, state.up);
  findLowerCentre(centre, state.position, character);
  target.span = Math.max(0, state.height - 2 * radius);
  target.radius = radius;
  if (!cast?.frame) return target;
  toCastFrame(centre, cast);
  if (isSameVec3(up, cast.frame.up) || toCastFrame(up, cast).y === 1) copyVec3(up, UP);
  return target;
}

export function canBeMet(character: Character, ignore: Character | null | undefined): boolean {
  return character !== ignore && character.state.hold !== "unplaced";
}

/** Begins a visit to the characters that a cast may meet within `best.distance`, roughly nearest first. */
export function beginBodyWalk(stage: Stage, cast: Cast, best: Impact): BoxIndex<FiledBody> {
  const bodies = findBodies(stage);
  aimWalk(walk, cast, null);
  beginIndexWalk(walk, bodies, best);
  return bodies;
}

export function nextCharacter(bodies: BoxIndex<FiledBody>, best: Impact): Character | undefined {
  return nextItem(walk, bodies, best)?.character;
}

/** The first character that a cast meets within `out.distance`, if any. `out` then describes that hit. */
export function castAtCharacters(out: Impact, stage: Stage, cast: Cast, ignore: Character | null): Character | null {
  const bodies = beginBodyWalk(stage, cast, out);
  let first: Character | null = null;
  for (let character = nextCharacter(bodies, out); character; character = nextCharacter(bodies, out)) {
    candidate.distance = out.distance;
    candidate.mesh = out.mesh;
    if (!canBeMet(character, ignore) || !castAtCapsule(candidate, cast, capsuleOf(character, cast))) continue;
    // The order of the walk depends on a cache, so a tie goes to the lowest id.
    if (first && first.id < character.id && candidate.distance === out.distance) continue;
    copyImpact(out, candidate);
    first = character;
  }
  return first;
}

/** Fills `bodies.near` with those that may touch a capsule, in id order, and returns how many. */
export function findBodiesNear(bodies: BoxIndex<FiledBody>, capsule: Cast): number {
  boxCapsule(around, capsule);
  return findInIndex(bodies, capsule.frame ? boxToLocal(turned, around, capsule.frame, -1) : around);
}

/** The character that is deepest in a capsule, if any is deeper than `out.depth`. `out` then describes that. */
export function overlapCharacters(
  out: Contact,
  stage: Stage,
  capsule: Cast,
  ignore: Character | null,
): Character | null {
  const bodies = findBodies(stage);
  let deepest: Character | null = null;
  for (let i = 0, count = findBodiesNear(bodies, capsule); i < count; i++) {
    const { character } = bodies.near[i];
    if (canBeMet(character, ignore) && touchCapsule(out, capsule, capsuleOf(character, capsule))) deepest = character;
  }
  return deepest;
}
