// Goes round bodies that stand too close together to pass between, and will not make room. Veering round each of them
// would steer into the notch that they form, so this follows the outline of them all.
import { copyVec3, flatDistance, type Vec3, vec3 } from "../../base/vector.ts";
import type { Crowd, Npc } from "../npc.ts";

/** Seconds that it keeps to one side, before finding itself stuck there makes it try the other. */
const COMMITMENT = 1;
/** Metres by which it means to miss. Any more would shut a gap that the body fits. */
const MARGIN = 0.01;

/** For each body that will not move: x and z from the NPC, and the distance at which the two touch. */
const posts: number[] = [];
const POST = 3;
let postCount = 0;

const ahead = vec3();
const left = vec3();
const right = vec3();

export function clearPosts(): void {
  postCount = 0;
}

export function addPost({ offset, touch }: { readonly offset: Vec3; readonly touch: number }): void {
  posts[POST * postCount] = offset.x;
  posts[POST * postCount + 1] = offset.z;
  posts[POST * postCount++ + 2] = touch + MARGIN;
}

/** Turns a unit heading to one side until no post is in its way. Returns how many it passed, or -1 if it is ringed. */
function turnClear(heading: Vec3, side: number, range: number): number {
  let passed = 0;
  for (let at = 0, last = -1; at < POST * postCount; at += POST) {
    const x = posts[at];
    const z = posts[at + 1];
    const square = x * x + z * z;
    const room = Math.min(posts[at + 2], Math.sqrt(square));
    const tangent = Math.sqrt(Math.max(0, square - room * room));
    if (at === last || x * heading.x + z * heading.z <= tangent || (passed === 0 && tangent > range)) continue;
    if (++passed > postCount) return -1;
    heading.x = (x * tangent - side * z * room) / square;
    heading.z = (z * tangent + side * x * room) / square;
    last = at;
    at = -POST;
  }
  return passed;
}

/** Writes the velocity that takes an NPC round the posts between it and its aim, and returns whether there are any. */
export function findDetour(out: Vec3, { tick, world, settings }: Crowd, npc: Npc, wish: Readonly<Vec3>): boolean {
  const { state } = npc.character;
  const { dodge, corridor } = npc.state;
  const wasRounding = dodge.detourSide;
  dodge.detourSide = 0;
  if (postCount === 0) return false;
  const speed = Math.sqrt(wish.x * wish.x + wish.z * wish.z);
  const range = flatDistance(state.position, corridor.aim);
  ahead.x = wish.x / speed;
  ahead.z = wish.z / speed;
  const toLeft = turnClear(copyVec3(left, ahead), 1, range);
  const toRight = turnClear(copyVec3(right, ahead), -1, range);
  if (toLeft <= 0 || toRight <= 0 || (wasRounding === 0 && toLeft + toRight === 2)) return false;

  const isStuck = tick >= dodge.detourTick && state.smoothSpeed < settings.moveEpsilon;
  const isLeftNearer = left.x * ahead.x + left.z * ahead.z >= right.x * ahead.x + right.z * ahead.z;
  dodge.detourSide = wasRounding === 0 ? (isLeftNearer ? 1 : -1) : isStuck ? -wasRounding : wasRounding;
  if (dodge.detourSide !== wasRounding) dodge.detourTick = tick + COMMITMENT * world.tickRate;
  const heading = dodge.detourSide > 0 ? left : right;
  out.x = heading.x * speed;
  out.z = heading.z * speed;
  return true;
}
