// Frees a crate that something is in: a moving mesh that has run into it, or whatever was there when it was put down.

import { rotateVec3 } from "../../base/pose.ts";
import { addScaled, copyVec3, scaleVec3, type Vec3, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Stage } from "../../character/stage.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { type Crate, emitCrateEvent } from "./crate.ts";
import { findIntrusion, holdsCharacter, SKIN } from "./probe.ts";
import { type CrateSet, getBoxPose, updateCrate } from "./set.ts";
import { type Slide, slideCrate } from "./slide.ts";

const MAX_NUDGES = 4;
/** Metres of overlap from which a crushed crate may be freed. A longer way out may lead to the far side of the crusher. */
const MAX_RELEASE = 0.05;
/** The search for a clear place goes out in strides of this share of the crate's size, which grow. */
const FIRST_STRIDE = 1 / 16;
const STRIDE_GROWTH = 1.15;
const MAX_STRIDES = 64;
const HALVINGS = 14;
/** In the crate's frame. Up comes first, so that a crate that is put where another is goes on top of it. */
const WAYS_OUT: readonly Vec3[] = /* @__PURE__ */ [
  [0, 1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [1, 0, 1],
  [-1, 0, 1],
  [1, 0, -1],
  [-1, 0, -1],
].map(([x, y, z]) => vec3(x, y, z));

/** The nearest place that is clear, straight along one of the `WAYS_OUT`, or null. */
function findClearPlace(stage: Stage, crate: Crate): Vec3 | null {
  const { size, state } = crate;
  const ways = WAYS_OUT.map((way) => rotateVec3(vec3(), way, getBoxPose(crate).rotation));
  const place = vec3();
  const isClear = (way: Vec3, metres: number): boolean =>
    !findIntrusion(stage, crate, addScaled(place, state.position, way, metres), {}) &&
    !holdsCharacter(stage, crate, place);
  let near = 0;
  for (let stride = 0; stride < MAX_STRIDES; stride++) {
    let far = near * STRIDE_GROWTH + FIRST_STRIDE * Math.min(size.x, size.y, size.z);
    const way = ways.find((it) => isClear(it, far));
    if (!way) {
      near = far;
      continue;
    }
    for (let halving = 0; halving < HALVINGS; halving++) {
      if (isClear(way, (near + far) / 2)) far = (near + far) / 2;
      else near = (near + far) / 2;
    }
    return addScaled(place, state.position, way, isClear(way, far + SKIN) ? far + SKIN : far);
  }
  return null;
}

/** Puts a crate that is in a mesh, a crate or a character at the nearest clear place. It does not travel there. */
export function makeRoom(set: CrateSet, crate: Crate): void {
  const { world } = set;
  const { position, previous } = crate.state;
  if (!findIntrusion(world, crate, position, {}) && !holdsCharacter(world, crate, position)) return;
  copyVec3(previous, copyVec3(position, findClearPlace(world, crate) ?? position));
  updateCrate(set, crate);
}

/** Shoves a crate out of whatever is in it. Returns the mesh that it could not get clear of, if any. */
function nudgeOut(set: CrateSet, crate: Crate, mayShove: Slide["mayShove"]): Mesh | null {
  const { state } = crate;
  let mover: Mesh | null = null;
  for (let nudge = 0; ; nudge++) {
    const intrusion = findIntrusion(set.world, crate, state.position, {});
    if (!intrusion) return null;
    const { mesh, depth, normal } = intrusion;
    if (mesh.motion && !mesh.crate) mover = mesh;
    const most = state.crushedBy === 0 && mover ? Number.MAX_VALUE : MAX_RELEASE;
    if (nudge === MAX_NUDGES || depth > most) return mover ?? mesh;
    // A moving mesh outranks characters, so they are pushed along by the crate.
    const rules = { mayShove, climbs: true, skipsCharacters: true, skips: (it: Mesh): boolean => it === mesh };
    slideCrate(set, crate, scaleVec3(vec3(), normal, depth + SKIN), rules);
  }
}

/** Returns false if a moving mesh leaves the crate nowhere to go. It then stays where it is, and the mesh passes into it. */
export function escapeOverlap(set: CrateSet, crate: Crate, mayShove: Slide["mayShove"]): boolean {
  const { state } = crate;
  const mesh = nudgeOut(set, crate, mayShove);
  const crusher = mesh?.motion && !mesh.crate ? mesh : null;
  state.crushedBy = crusher?.id ?? 0;
  if (crusher) {
    zeroVec3(state.velocity);
    if (!crate.isReplica) emitCrateEvent(set.world, "crateCrushed", crate, { mesh: crusher });
  } else if (mesh) makeRoom(set, crate);
  return !crusher;
}
