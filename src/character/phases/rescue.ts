// Notices a body that has fallen out of the world, and finds somewhere that will hold it.

import { MAX_COORDINATE } from "../../base/check.ts";
import { addScaled, copyVec3, distance, isZeroVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { createContact, findCrossing, touchTriangle } from "../../collision/closest.ts";
import { surfaceAt } from "../../collision/mesh.ts";
import { gatherAround, releaseAround } from "../../collision/overlap.ts";
import type { Surface } from "../../collision/surface.ts";
import { A, B, C, FACES_DOWN, NORMAL, RECORD } from "../../collision/triangle-list.ts";
import type { Character } from "../character.ts";
import { isUnderFallLimit } from "../fall-limit.ts";
import { enterFrame, findFrame, fromOwnFrame, leaveFrame, toOwnFrame } from "../frame.ts";
import { placeCharacter, settle } from "../place.ts";
import { isGrounded, loadBody } from "../solver/body.ts";
import { isOverlapping, pushClear } from "../solver/escape.ts";
import { emitEvent, type Stage } from "../stage.ts";
import { findActingSurface, isOnMover } from "./ground.ts";
import { halt } from "./launch.ts";

/** The lowest height that a falling body reaches. */
const DEEPEST = -MAX_COORDINATE / 2;
/** Metres round a lost anchor in which a floor is looked for first, and the factor by which that widens. */
const FIRST_RANGE = 2;
const WIDENING = 3;

const around = { centre: vec3(), span: 0, radius: 0 };
const plumb = { centre: vec3(), span: MAX_COORDINATE, radius: 0 };
const inWorld = vec3();
const nearest = createContact();

function isConveyor(surface: Surface | null): boolean {
  return surface !== null && !isZeroVec3(surface.conveyor);
}

/** Makes where the character is the place that a rescue returns it to. On a moving mesh, that place moves with it. */
export function anchorHere(stage: Stage, character: Character): void {
  const { state } = character;
  copyVec3(state.anchor, state.position);
  state.anchorMesh = 0;
  stage.riding?.anchorToMover(stage, character);
}

/** Call after a tick on the ground. A platform may sink or tip, so it is the anchor only of one who knows no other. */
export function followWithAnchor(stage: Stage, character: Character): void {
  const { state } = character;
  // A conveyor would take it straight back to the edge.
  if (state.onEdge || isConveyor(findActingSurface(stage, character))) return;
  if (state.anchorMesh !== 0 || !isOnMover(stage, character)) anchorHere(stage, character);
}

/** Whether the body fits with its soles at about `feet` and stands there. If so, `feet` is made exact. */
function canStandAt(stage: Stage, character: Character, feet: Vec3): boolean {
  const { solver } = stage;
  const { body } = solver;
  loadBody(stage, character);
  copyVec3(body.centre, feet).y += body.radius;
  fromOwnFrame(inWorld, feet, character);
  if (isUnderFallLimit(stage, findFrame(character), inWorld, inWorld) || (isOverlapping(solver) && !pushClear(solver)))
    return false;
  settle(solver, body.radius / 2);
  if (isGrounded(solver)) copyVec3(feet, body.centre).y -= character.settings.radius;
  return isGrounded(solver);
}

function findResolvedSurface({ scene, solver }: Stage): Surface | null {
  const { mesh, triangle } = solver.resolve.ground;
  const found = scene.byId.get(mesh);
  return found ? surfaceAt(found, triangle) : null;
}

/** After `canStandAt`, whether that place is no conveyor, and is not inside a solid, whose top would be wound to face up. */
function isSafe(stage: Stage, { settings }: Character): boolean {
  const { scene, solver } = stage;
  if (isConveyor(findResolvedSurface(stage))) return false;
  copyVec3(plumb.centre, solver.body.centre);
  const { data, end } = gatherAround(scene, plumb, settings.collidesWith);
  let lowest = Infinity;
  let isUnderTop = false;
  for (let at = 0; at < end; at += RECORD) {
    const y = findCrossing(data, at, plumb.centre);
    if (!(y > plumb.centre.y && y < lowest)) continue;
    lowest = y;
    isUnderTop = data[at + FACES_DOWN] === 0;
  }
  return !isUnderTop;
}

/** On each walkable triangle within `around`, a point a little in from the one nearest to its centre. Nearest first. */
function listFloorPoints({ scene }: Stage, { settings, slope }: Character): Vec3[] {
  const { data, end } = gatherAround(scene, around, settings.collidesWith);
  const points: Vec3[] = [];
  for (let at = 0; at < end; at += RECORD) {
    nearest.depth = 0;
    if (data[at + NORMAL + 1] < slope.walkableY || !touchTriangle(nearest, around, data, at)) continue;
    const middleOf = (axis: number): number => (data[at + A + axis] + data[at + B + axis] + data[at + C + axis]) / 3;
    const middle = vec3(middleOf(0), middleOf(1), middleOf(2));
    const { x, y, z } = nearest.point;
    const share = Math.min(1, (2 * settings.radius) / distance(middle, nearest.point));
    points.push(vec3(x + (middle.x - x) * share, y + (middle.y - y) * share, z + (middle.z - z) * share));
  }
  releaseAround();
  return points.sort((a, b) => distance(a, around.centre) - distance(b, around.centre));
}

/** `home` if it still holds a body, or else the nearest floor that does. All is in the character's frame. */
function findFloorNear(stage: Stage, character: Character, home: Vec3): Vec3 | undefined {
  if (canStandAt(stage, character, home) && !isConveyor(findResolvedSurface(stage))) return home;

  copyVec3(around.centre, home);
  // Any floor is better than none, and some levels are wound inside out.
  for (const isChoosy of [true, false]) {
    const isRefuge = (point: Vec3): boolean =>
      canStandAt(stage, character, point) && (!isChoosy || isSafe(stage, character));
    for (around.radius = FIRST_RANGE; around.radius < MAX_COORDINATE; around.radius *= WIDENING) {
      const found = listFloorPoints(stage, character).find(isRefuge);
      if (found) return found;
    }
  }
  return undefined;
}

function findRefuge(stage: Stage, character: Character): Vec3 | undefined {
  const { anchor, anchorMesh, position } = character.state;
  const mesh = stage.scene.byId.get(anchorMesh);
  const home = copyVec3(vec3(), anchorMesh !== 0 && !mesh ? position : anchor);
  if (mesh) stage.riding?.fromMeshFrame(home, stage, mesh);
  stage.conditions?.takeUpAtAnchor(stage, character, home);
  enterFrame(stage, character);
  const found = findFloorNear(stage, character, toOwnFrame(home, home, character));
  leaveFrame(stage, character);
  return found && fromOwnFrame(found, found, character);
}

export function watchForFallOut(stage: Stage, character: Character): void {
  const { state, settings } = character;
  const wasOut = state.hasFallenOut;
  state.hasFallenOut = false;
  // No ground is under the default limit.
  if (state.support === "ground" && stage.fixedFallLimit === null) return;
  // A body left to fall for days must not leave the range of coordinates, which would stop the whole world.
  const { position, up } = state;
  const height = position.x * up.x + position.y * up.y + position.z * up.z;
  if (height < DEEPEST) addScaled(position, position, up, DEEPEST - height);
  const stoodAt = state.anchorMesh === 0 ? state.anchor : position;
  // A lift may go lower than a limit could know.
  state.hasFallenOut = isUnderFallLimit(stage, findFrame(character), position, stoodAt) && !isOnMover(stage, character);
  if (wasOut || !state.hasFallenOut) return;
  const refuge = settings.rescue ? findRefuge(stage, character) : undefined;
  emitEvent(stage, "fellOut", { character, position: copyVec3(vec3(), position), rescued: Boolean(refuge) });
  if (!refuge) return;
  halt(state);
  placeCharacter(stage, character, refuge);
  anchorHere(stage, character);
}
