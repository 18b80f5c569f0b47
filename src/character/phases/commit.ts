import { addVec3, copyVec3, subtractVec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character, Support } from "../character.ts";
import { runHooks } from "../hooks.ts";
import { copyWall, type Ground, type Resolve, UP } from "../solver/resolve.ts";
import { emitEvent, type Stage } from "../stage.ts";
import { joinCarrier, updateCarrierVelocity } from "./carrier.ts";
import { measureFall, trackFall } from "./fall.ts";
import { updateGroundVelocity } from "./ground.ts";
import { respond } from "./response.ts";

/** A falling body that moves less than this in a tick, in metres, may be wedged. */
const WEDGED_DISTANCE = 0.001;
const WEDGED_TICKS = 3;
const from = vec3();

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
  const fallHeight = placement || resolve.isHeldUp ? 0 : measureFall(stage, character);
  state.peakY = state.position.y + fallHeight;
  emitEvent(stage, "land", { character, placement, velocity: copyVec3(vec3(), velocity), fallHeight });
  // From here on, its velocity is relative to what it landed on.
  if (state.hold !== "remote") subtractVec3(velocity, velocity, state.groundVelocity);
}

/** A body that is held up by something that gives no plane must not gather speed for ever. */
function watchForWedge(stage: Stage, { state }: Character): void {
  const { position, velocity } = state;
  const x = position.x - from.x;
  const y = position.y - from.y;
  const z = position.z - from.z;
  const shouldFall = -velocity.y > 4 * WEDGED_DISTANCE * stage.tickRate;
  const isHeld = shouldFall && x * x + y * y + z * z < WEDGED_DISTANCE * WEDGED_DISTANCE;
  state.wedgedTicks = isHeld ? state.wedgedTicks + 1 : 0;
  if (state.wedgedTicks < WEDGED_TICKS) return;
  state.wedgedTicks = 0;
  zeroVec3(velocity);
}

function keepHits({ state, hits }: Character, { walls }: Resolve): void {
  let end = 0;
  hits.count = Math.min(walls.count, hits.items.length);
  for (let i = 0; i < hits.count; i++) {
    const { normal, mesh } = copyWall(hits.items[i], walls.items[i]);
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
  const { position, velocity } = state;
  const wasSupported = state.support === "ground";
  const placement = resolve.isPlacement;
  const hooks = stage.hasCommitHooks === true ? stage.hooks : null;

  if (hooks !== null) runHooks(hooks.onResolve, character, resolve);
  copyVec3(from, position);
  copyVec3(position, resolve.position);
  if (hooks !== null) runHooks(hooks.onMove, character, resolve);
  writeSupport(character, resolve);
  const isSupported = state.support === "ground";
  trackFall(stage, character, resolve, from, wasSupported);
  if (isSupported && !wasSupported && state.carrier !== 0) addVec3(velocity, velocity, state.groundVelocity);
  if (isSupported) updateGroundVelocity(stage, character);
  if (isSupported && !wasSupported) land(stage, character, resolve);
  if (wasSupported && !isSupported) emitEvent(stage, "leaveGround", { character, placement });

  respond(stage, character, resolve, wasSupported);
  if (wasSupported && !isSupported) addVec3(velocity, velocity, state.groundVelocity);
  if (state.carrier !== 0 && wasSupported) joinCarrier(stage, character);
  else if (state.carrier !== 0 && !isSupported) updateCarrierVelocity(stage, character);
  if (isSupported) state.wedgedTicks = 0;
  else if (!placement) watchForWedge(stage, character);

  if (resolve.walls.count + hits.count + state.walls.length > 0) keepHits(character, resolve);
  if (hooks !== null) runHooks(hooks.onCommit, character, resolve);
}

/**
 * The commit of a seated or frozen body, which keeps its support wherever it is put. `loadBody` must have noted where
 * it came from.
 */
export function commitHeld({ hooks, solver: { resolve } }: Stage, character: Character): void {
  copyVec3(resolve.position, character.state.position);
  runHooks(hooks.onMove, character, resolve);
  runHooks(hooks.onCommit, character, resolve);
}
