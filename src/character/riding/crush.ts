// A body with nowhere to go stays where it is, and moving meshes pass through it until it has room again.

import { copyVec3, distance, type Vec3, vec3 } from "../../base/vector.ts";
import { ignoreMoving } from "../../collision/candidates.ts";
import { createContact, findDeepest } from "../../collision/closest.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { isEnclosed } from "../../collision/shapes/inside.ts";
import type { Character } from "../character.ts";
import { listNeighbours } from "../crowd/grid.ts";
import { measurePair } from "../crowd/pair.ts";
import { pushOut } from "../solver/escape.ts";
import { copyGround, createGround } from "../solver/resolve.ts";
import type { Solver } from "../solver/solver.ts";
import { sweep } from "../solver/sweep.ts";
import { emitEvent, type Stage } from "../stage.ts";

/** Radii. A longer way out may lead to the far side of the crusher. */
const MAX_RELEASE = 0.1;
/** Radii by which a mesh may press one character into another. */
const MAX_SQUEEZE = 0.5;
/** Ticks of the mesh's travel by which a row that is giving way may lag. */
const LAG_TICKS = 4;
/** Radii of overlap from which two characters count as pressed together. */
const MIN_PRESS = 0.02;

const contact = createContact();
const before = vec3();
const groundBefore = createGround();

/** After `pushOut` has failed, the moving mesh to blame. The one underfoot is blamed last. */
export function findCrusher({ scene, solver }: Stage): Mesh | null {
  const { body, pushWalls, candidates } = solver;
  let crusher: Mesh | null = null;
  let lowest = Infinity;
  for (let i = 0; i < pushWalls.count; i++) {
    const { normal, mesh: id } = pushWalls.items[i];
    const mesh = scene.byId.get(id);
    if (!mesh?.motion || normal.y >= lowest) continue;
    crusher = mesh;
    lowest = normal.y;
  }
  if (crusher || !findDeepest(candidates, contact, body)) return crusher;
  const deepest = scene.byId.get(contact.mesh);
  return deepest?.motion ? deepest : null;
}

/** Frees a crushed body if that takes no more than a nudge, and says whether it did. */
export function releaseFrom(stage: Stage, crusher: Mesh): boolean {
  const { solver } = stage;
  const { body } = solver;
  if (isEnclosed(stage.scene, crusher, body)) return false;
  copyVec3(before, body.centre);
  if (pushOut(solver) && distance(before, body.centre) <= MAX_RELEASE * body.radius) return true;
  copyVec3(body.centre, before);
  return false;
}

/** A crushed body can only shuffle sideways, and keeps the support that it had. */
export function sweepCrushed(solver: Solver, { state }: Character, move: Vec3): void {
  const { resolve, candidates } = solver;
  copyGround(groundBefore, resolve.ground);
  resolve.ground.hasPlane = false;
  ignoreMoving(candidates, true);
  move.y = 0;
  sweep(solver, move);
  copyGround(resolve.ground, groundBefore);
  state.velocity.y = 0;
}

/** Raises `crushed`, once in a tick. */
export function reportCrush(stage: Stage, character: Character, mesh: Mesh): void {
  const { presence, settings } = character;
  if (presence.isCrushed && stage.grid.isActive && settings.blocksCharacters) return;
  presence.isCrushed = true;
  emitEvent(stage, "crushed", { character, mesh });
}

/** Those who block a character and overlapped it as the tick began. */
function listOverlapping(stage: Stage, character: Character): Character[] {
  const least = MIN_PRESS * stage.solver.body.radius;
  return listNeighbours(stage, character).filter(
    (other) => !other.settings.pushesSoftly && -measurePair(character, other).gap > least,
  );
}

/**
 * A mesh outranks other characters, so it can drive one into the next, and that one into a third. Those in the row who
 * are so deep in another that it cannot be giving way are crushed, for as long as the mesh holds them so.
 * `mover` is the mesh that has just pushed or carried the body, if any.
 */
export function watchForSqueeze(stage: Stage, character: Character, mover: Mesh | null, isPushed: boolean): void {
  const { ride } = stage.solver;
  const { state, settings } = character;
  const presser = stage.scene.byId.get(state.pressedBy);
  const mesh = isPushed ? mover : (presser ?? mover);
  state.pressedBy = 0;
  if (!mesh || !stage.grid.isActive || !settings.blocksCharacters || settings.pushesSoftly) return;
  // Riders of one platform who overlap, as after spawning in one spot, are not being driven together by it.
  if (!isPushed && !presser && !isCarryingRider(stage, character)) return;

  const row = new Set([character]);
  for (const member of row) {
    const most = MAX_SQUEEZE * member.settings.radius + LAG_TICKS * ride.travel;
    for (const other of listOverlapping(stage, member)) {
      // Those who sit or stand beside a seat go along with it.
      if (member.state.hold === "attached" && other.state.groundMesh === member.state.groundMesh) continue;
      state.pressedBy = mesh.id;
      if (other.state.hold !== "remote") row.add(other);
      if (member.state.hold === "free" && -measurePair(member, other).gap > most) reportCrush(stage, member, mesh);
    }
  }
}

function isCarryingRider(stage: Stage, character: Character): boolean {
  return (
    character.settings.canBeStoodOn &&
    listOverlapping(stage, character).some(({ presence }) => presence.groundCharacter === character.id)
  );
}
