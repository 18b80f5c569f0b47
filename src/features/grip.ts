// Where a body is in relation to a ladder, and from which side that ladder is climbed. All is in the climber's own
// frame, where y is up.
import { castRay, findLadder, type Ladder, type Mesh, type Step, type Vec3 } from "../index.ts";
import { copyVec3, findFeet, fromOwnFrame, getLadderAxes, toOwnFrame, vec3 } from "../kit/index.ts";

/** How a body hangs on a ladder, as the climber sees it. Lengths are in metres. */
export interface Grip {
  /** The soles, in step with the ladder. */
  readonly feet: Vec3;
  /** Towards the rungs. It is level and of length 1. */
  readonly facing: Vec3;
  /** How far the body's axis is in front of the ladder's middle. This and the rest are set by `measureGrip`. */
  out: number;
  /** How far it is to the side of the middle, along (facing.z, 0, -facing.x). */
  aside: number;
  halfWidth: number;
  /** The `out` at which the body hangs just clear of the rungs. */
  standOff: number;
}

/** A ladder, in its climber's frame. */
export interface Rails {
  readonly position: Vec3;
  readonly up: Vec3;
  readonly through: Vec3;
  halfWidth: number;
  halfDepth: number;
  top: number;
  isOneSided: boolean;
}

export function createGrip(): Grip {
  return { feet: vec3(), facing: vec3(), out: 0, aside: 0, halfWidth: 0, standOff: 0 };
}

/** Metres. A deeper box is not the ladder itself but the space in front of it, with the rungs at its back. */
const MAX_RUNG_DEPTH = 0.3;
/** Metres between the body and the rungs. */
const RUNG_GAP = 0.02;
/** Metres behind a ladder within which its wall is looked for. */
const WALL_RANGE = 0.6;
/** Metres that a ladder must go on under a floor for that floor to be at its top. */
const MIN_DESCENT = 0.7;
/** The sine of 5 degrees. A ladder that leans more is climbed on its upper side. */
const MIN_LEAN = 0.087;

const point = /* @__PURE__ */ vec3();
const direction = /* @__PURE__ */ vec3();
const way = /* @__PURE__ */ vec3();
const size = { radius: 0, height: 0, up: /* @__PURE__ */ vec3() };
const probe = { maxDistance: 0, layers: 0, up: size.up };

export function createRails(): Rails {
  const sizes = { halfWidth: 0, halfDepth: 0, top: 0 };
  return { position: vec3(), up: vec3(), through: vec3(), ...sizes, isOneSided: false };
}

export function readRails(out: Rails, { character, up }: Step, ladder: Ladder): Rails {
  const axes = getLadderAxes(ladder, up);
  toOwnFrame(out.position, ladder.position, character);
  toOwnFrame(out.up, axes.up, character);
  toOwnFrame(out.through, axes.through, character);
  out.halfWidth = axes.halfWidth;
  out.halfDepth = axes.halfDepth;
  out.top = axes.top;
  out.isOneSided = ladder.isOneSided;
  return out;
}

/** As `findFeet`, in the climber's frame. */
export function findOwnFeet(out: Vec3, step: Step, mesh?: Mesh | null): Vec3 {
  return toOwnFrame(out, findFeet(out, step, mesh), step.character);
}

/** The ladder that a capsule of `size` touches at `point`. */
function findLadderAtPoint({ world, character, up }: Step): Ladder | null {
  copyVec3(size.up, up);
  return findLadder(world, fromOwnFrame(point, point, character), size);
}

/** The ladder within `margin` metres of the body. */
export function findLadderNear(step: Step, feet: Vec3, margin: number): Ladder | null {
  const { state, settings } = step.character;
  point.x = feet.x;
  point.y = feet.y - margin;
  point.z = feet.z;
  size.radius = settings.radius + margin;
  size.height = state.height + 2 * margin;
  return findLadderAtPoint(step);
}

/** Whether the body stands where a ladder leads down from. */
export function isAtTop(step: Step, feet: Vec3): boolean {
  const { state, settings } = step.character;
  if (state.support !== "ground") return false;
  size.radius = settings.radius + WALL_RANGE;
  size.height = 2 * size.radius;
  point.x = feet.x;
  point.y = feet.y - MIN_DESCENT - size.height;
  point.z = feet.z;
  return findLadderAtPoint(step) !== null;
}

export function measureGrip(grip: Grip, { character: { settings } }: Step, ladder: Rails): void {
  const { feet, facing } = grip;
  const { position, up, through } = ladder;
  const along = (feet.y + settings.radius - position.y) / up.y;
  const x = feet.x - position.x - up.x * along;
  const z = feet.z - position.z - up.z * along;
  // A deep box may be climbed along its width, which then swaps with its depth.
  const isSideOn = Math.abs(facing.x * through.x + facing.z * through.z) < 0.5;
  grip.out = -(x * facing.x + z * facing.z);
  grip.aside = x * facing.z - z * facing.x;
  const halfDepth = isSideOn ? ladder.halfWidth : ladder.halfDepth;
  grip.halfWidth = isSideOn ? ladder.halfDepth : ladder.halfWidth;
  grip.standOff = settings.radius + RUNG_GAP + Math.min(2 * halfDepth, MAX_RUNG_DEPTH) - halfDepth;
}

/** Metres from the ladder's face to a wall along `direction`, or Infinity. `half` is from its middle to that face. */
function measureWall({ world, character, up }: Step, { position }: Rails, half: number): number {
  // Starting at the face keeps solid rungs from passing for the wall.
  const start = 2 * half > MAX_RUNG_DEPTH ? 0 : Math.max(0, half - RUNG_GAP);
  point.x = position.x + direction.x * start;
  point.y = position.y;
  point.z = position.z + direction.z * start;
  probe.maxDistance = half - start + WALL_RANGE;
  probe.layers = character.settings.collidesWith;
  copyVec3(probe.up, up);
  const wall = castRay(world, fromOwnFrame(point, point, character), fromOwnFrame(way, direction, character), probe);
  return start + (wall?.distance ?? Infinity) - half;
}

/** Turns `out` to the nearest wall. Only a deep box can be meant to face along its width. */
function faceWall(out: Vec3, step: Step, ladder: Rails): boolean {
  const { through, halfDepth, halfWidth } = ladder;
  const quarters = 2 * halfDepth > MAX_RUNG_DEPTH ? 4 : 2;
  let nearest = Infinity;
  for (let quarter = 0; quarter < quarters; quarter++) {
    const sense = quarter % 2 === 0 ? 1 : -1;
    direction.x = sense * (quarter < 2 ? through.x : through.z);
    direction.z = sense * (quarter < 2 ? through.z : -through.x);
    const gap = measureWall(step, ladder, quarter < 2 ? halfDepth : halfWidth);
    if (gap >= nearest - RUNG_GAP) continue;
    nearest = gap;
    out.x = direction.x;
    out.z = direction.z;
  }
  return nearest < Infinity;
}

/** Sets the way that a climber faces: as the ladder says, or to its wall, or else by where the body comes from. */
export function chooseFacing(grip: Grip, step: Step, ladder: Rails): void {
  const out = grip.facing;
  const { through, up } = ladder;
  out.x = through.x;
  out.z = through.z;
  if (ladder.isOneSided) return;
  const lean = up.x * through.x + up.z * through.z;
  const leans = Math.abs(lean) > MIN_LEAN;
  if (!leans && faceWall(out, step, ladder)) return;
  measureGrip(grip, step, ladder);
  // One who comes from the floor at the top is behind the ladder, and turns round to face it.
  const isInFront = grip.out >= 0;
  const facesThrough = leans ? lean > 0 : isInFront !== isAtTop(step, grip.feet);
  if (facesThrough) return;
  out.x = -through.x;
  out.z = -through.z;
}
