// Turns the solver's result into state and events. On the ground `velocity` is relative to `groundVelocity`, and in the
// air it is through the world, so each landing and take-off converts it.

import { UP } from "../../base/up.ts";
import { addVec3, copyVec3, subtractVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character, Support } from "../character.ts";
import { fromOwnFrame } from "../frame.ts";
import { runHooks } from "../hooks.ts";
import { copyWall, type Ground, type Resolve } from "../solver/resolve.ts";
import { emitEvent, type Stage } from "../stage.ts";
import { measureFall, trackFall } from "./fall.ts";
import { updateGroundVelocity } from "./ground.ts";
import { respond } from "./response.ts";

/** A falling body that moves less than this in a tick, in metres, may be wedged. */
const WEDGED_DISTANCE = 0.001;
const WEDGED_TICKS = 3;
/** Metres that its speed must be good for in a tick, before it counts as falling. */
const MIN_FALL = 4 * WEDGED_DISTANCE;

const cameFrom = vec3();

/** Support follows from the contact plane and from nothing else. */
export function deriveSupport(ground: Pick<Ground, "hasPlane" | "normal">, slope: { walkableY: number }): Support {
  return ground.hasPlane === false ? "air" : ground.normal.y >= slope.walkableY ? "ground" : "steep";
}

function writeSupport({ state, slope }: Character, { ground }: Resolve): void {
  const hasPlane = ground.hasPlane === true;
  state.support = deriveSupport(ground, slope);
  copyVec3(state.groundNormal, hasPlane ? ground.normal : UP);
  state.contactDrop = hasPlane ? ground.contactDrop : 0;
  state.onEdge = hasPlane && ground.onEdge;
  state.groundMesh = hasPlane ? ground.mesh : 0;
  state.groundTriangle = hasPlane ? ground.triangle : 0;
  state.groundCharacter = state.support === "ground" ? ground.character : 0;
}

function land(stage: Stage, character: Character, resolve: Resolve): void {
  const { state } = character;
  const { velocity } = state;
  const placement = resolve.isPlacement;
  // The impact is measured through the world, even for one who was holding on to a mesh.
  if (state.carrier !== 0) addVec3(velocity, velocity, state.groundVelocity);
  updateGroundVelocity(stage, character);
  const fallHeight = placement || resolve.isHeldUp ? 0 : measureFall(stage, character);
  state.peakY = state.position.y + fallHeight;
  emitEvent(stage, "land", { character, placement, velocity: fromOwnFrame(vec3(), velocity, character), fallHeight });
  // From here on, its velocity is relative to what it landed on.
  if (state.hold !== "remote") subtractVec3(velocity, velocity, state.groundVelocity);
}

/** A body that has left the ground keeps the ground's velocity. If it holds on to a mesh, it goes by that instead. */
function leaveGroundFrame(stage: Stage, character: Character): void {
  const { velocity, groundVelocity, carrier } = character.state;
  addVec3(velocity, velocity, groundVelocity);
  if (carrier !== 0) stage.riding?.joinCarrier(stage, character);
}

/** A body that is held up by something that gives no plane must not gather speed for ever. */
function watchForWedge(stage: Stage, { state }: Character, from: Vec3): void {
  const { position, velocity } = state;
  const x = position.x - from.x;
  const y = position.y - from.y;
  const z = position.z - from.z;
  const shouldFall = -velocity.y > MIN_FALL * stage.tickRate;
  const isWedged = shouldFall && x * x + y * y + z * z < WEDGED_DISTANCE * WEDGED_DISTANCE;
  state.wedgedTicks = isWedged ? state.wedgedTicks + 1 : 0;
  if (state.wedgedTicks < WEDGED_TICKS) return;
  state.wedgedTicks = 0;
  zeroVec3(velocity);
}

/** Notes what stopped the body twice: all of it in `hits`, and in `state.walls`, which is saved, what features need. */
function keepHits(character: Character, { walls }: Resolve): void {
  const { state, hits } = character;
  let end = 0;
  hits.count = Math.min(walls.count, hits.items.length);
  for (let i = 0; i < hits.count; i++) {
    const { normal, point, mesh } = copyWall(hits.items[i], walls.items[i]);
    fromOwnFrame(normal, normal, character);
    fromOwnFrame(point, point, character);
    if (mesh === 0) continue;
    state.walls[end++] = normal.x;
    state.walls[end++] = normal.y;
    state.walls[end++] = normal.z;
    state.walls[end++] = mesh;
  }
  // Setting `length` would give up the list's room, and it would be allocated again at the next wall.
  while (state.walls.length > end) state.walls.pop();
}

/**
 * Writes a resolve to its character: position, support, the land or leave edge, then the response. Players, remote
 * bodies, NPCs, spawns and teleports all end here, because any second path would drift from this one.
 */
export function commit(stage: Stage, character: Character, resolve: Resolve): void {
  const { state, hits } = character;
  const { position } = state;
  const wasSupported = state.support === "ground";
  const placement = resolve.isPlacement;
  const hooks = stage.hasCommitHooks === true ? stage.hooks : null;

  if (hooks !== null) runHooks(hooks.onResolve, character, resolve);
  copyVec3(cameFrom, position);
  copyVec3(position, resolve.position);
  character.cache.onMove?.();
  if (hooks !== null) runHooks(hooks.onMove, character, resolve);
  writeSupport(character, resolve);
  const isSupported = state.support === "ground";
  trackFall(stage, character, resolve, cameFrom, wasSupported);
  if (isSupported && wasSupported) updateGroundVelocity(stage, character);
  else if (isSupported) land(stage, character, resolve);
  else if (wasSupported) emitEvent(stage, "leaveGround", { character, placement });

  respond(stage, character, resolve, wasSupported);
  if (!isSupported && wasSupported) leaveGroundFrame(stage, character);
  else if (!isSupported && state.carrier !== 0) stage.riding?.updateCarrierVelocity(stage, character);
  if (isSupported) state.wedgedTicks = 0;
  else if (!placement) watchForWedge(stage, character, cameFrom);

  if (resolve.walls.count + hits.count + state.walls.length > 0) keepHits(character, resolve);
  if (hooks !== null) runHooks(hooks.onCommit, character, resolve);
}

/**
 * The commit of a seated or frozen body, which keeps its support wherever it is put. `loadBody` must have noted where
 * it came from.
 */
export function commitHeld({ hooks, solver: { resolve } }: Stage, character: Character): void {
  copyVec3(resolve.position, character.state.position);
  character.cache.onMove?.();
  runHooks(hooks.onMove, character, resolve);
  runHooks(hooks.onCommit, character, resolve);
}
