// Chooses how an NPC gets round others. At a distance it veers. At arm's length the lower rank makes room, and
// borrows the higher rank to clear its own way, so the first in any jam always gets through.

import { findCircles } from "../../base/hash-grid.ts";
import { copyVec3, distance, flatDistance, vec3, zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import { isMounted } from "../../character/mounts/saddle.ts";
import { configureCharacter } from "../../world/characters.ts";
import { findMember } from "../brain/teams.ts";
import type { Navigation } from "../navigation/navigation.ts";
import type { Crowd, Npc } from "../npc.ts";
import { callOutside } from "../upright/bodies.ts";
import { BODY, canCollide, gatherBodies, RADIUS, VELOCITY_X, VELOCITY_Z, X, Y, Z } from "./bodies.ts";
import { goRoundCrates, hasCrates } from "./crates.ts";
import { addPost, clearPosts, findDetour } from "./detour.ts";
import { findMover } from "./drivers.ts";
import { isTravelling } from "./leg.ts";

/** Seconds ahead that it looks for collisions, and the most radii. */
const HORIZON = 1.4;
const MAX_LOOK = 12;
/** Seconds in which it tries to get clear of a collision that is upon it. */
const MIN_REACTION = 0.25;
/** These are in radii: the room that it likes to leave, and the gap within which two bodies press on each other. */
const COMFORT = 0.3;
const ARMS_LENGTH = 0.6;
/** Radii by which it prefers to pass on one side, so that two who meet head-on agree, and lanes form. */
const SIDE_BIAS = 0.3;
/** The share of a push that goes into stepping out of the pusher's line. */
const SIDESTEP = 0.8;
/** Metres per second below which a push is ignored. */
const MIN_PUSH = 0.1;
/** How many bodies a rank is passed through. Without a limit, two could lend it to each other for ever. */
const MAX_HOPS = 12;
const RANK_PER_HOP = 1e-6;
/** Seconds without progress after which it insists. */
const PATIENCE = 0.3;
/** Ranks are these, less the metres left to go. */
const STANDING = -3e9;
const RETURNING = -1e9;
const WITH_STREAM = 1e6;
const ON_TRIP = 2e6;
const CROSSING = 1e9;
/** Seconds of peace after which one who gave way goes back. */
const RETURN_DELAY = 1;
/** Seconds for which one who has met the stream in a jam stays out of it. */
const HOLD_SECONDS = 2;
/** Jams after which it is wedged: in a row, or at one place while it shuffles to and fro. */
const WEDGED_JAMS = 3;
const WEDGED_JAMS_HERE = 6;

/** The NPC that is choosing. Velocities are in metres per second, and `reach` is the metres that it has left to go. */
const own = { wish: vec3(), veer: vec3(), speed: 0.5, reach: 0.5, rank: 0.5, side: 0, isPressing: false };
/** From the NPC to the neighbour that is being looked at. `touch` is the distance at which they do. */
const other = { offset: vec3(), velocity: vec3(), distance: 0.5, touch: 0.5 };
const area = { position: vec3(), reach: 0.5 };
const STILL = vec3();

function collides(character: Character, neighbour: Character): boolean {
  const a = character.state;
  const b = neighbour.state;
  return (
    b.position.y < a.position.y + a.height && a.position.y < b.position.y + b.height && canCollide(character, neighbour)
  );
}

/** Adds to `own.veer` what would just miss the neighbour, the more so the sooner they would meet. */
function veer(character: Character, neighbour: Character): void {
  const { offset, velocity } = other;
  const { wish } = own;
  const x = wish.x - velocity.x;
  const z = wish.z - velocity.z;
  const closing = Math.sqrt(x * x + z * z);
  const ahead = (offset.x * x + offset.z * z) / closing;
  if (!(ahead > 0) || offset.x * wish.x + offset.z * wish.z <= 0) return;
  const { radius } = character.settings;
  const room = other.touch + COMFORT * radius;
  const aside = (offset.z * x - offset.x * z) / closing;
  if (Math.abs(aside) >= room) return;
  const seconds = Math.max(0, ahead - Math.sqrt(room * room - aside * aside)) / closing;
  if (seconds > HORIZON || other.distance - other.touch > own.reach || !collides(character, neighbour)) return;

  const side = own.side || (aside > SIDE_BIAS * radius ? -1 : 1);
  const rate = (room + side * aside) / Math.max(ahead / closing, MIN_REACTION);
  // Veering fades near the goal, or it would circle a place that has someone beside it.
  const weight = (1 - seconds / HORIZON) * Math.min(1, own.reach / room);
  own.veer.x -= (z / closing) * side * rate * weight;
  own.veer.z += (x / closing) * side * rate * weight;
}

function sharesPlace({ state, character }: Npc, neighbour: Character, npc: Npc | undefined): boolean {
  const place = npc ? npc.state.dodge.place : neighbour.state.position;
  const isLevel = Math.abs(place.y - state.dodge.place.y) < character.settings.height;
  return isLevel && flatDistance(place, state.dodge.place) < other.touch;
}

/** Notes whether a neighbour at arm's length is in the way. Returns its NPC if that must be made room for. */
function meet(npc: Npc, neighbour: Character, them: Npc | undefined): Npc | null {
  const { dodge } = npc.state;
  const { offset } = other;
  const isShared = sharesPlace(npc, neighbour, them);
  if (offset.x * own.wish.x + offset.z * own.wish.z > 0) {
    dodge.isHeldUp = true;
    own.isPressing ||= them?.settings.givesWay === true && !isShared;
    dodge.isPlaceTaken ||= isShared && !(them && isTravelling(them));
  }
  if (!them || !npc.settings.givesWay) return null;
  const { rank, hops, intent, insists } = them.state.dodge;
  if (rank <= own.rank || hops >= MAX_HOPS || (!isTravelling(npc) && (!insists || isShared))) return null;
  return -(intent.x * offset.x + intent.z * offset.z) <= MIN_PUSH * other.distance ? null : them;
}

/** Whether a neighbour who stands still must be gone round: it makes no room, and is not where the NPC is bound. */
function isPost(npc: Npc, neighbour: Character, them: Npc | undefined): boolean {
  if ((them?.settings.givesWay && them.settings.avoids) || neighbour.settings.pushesSoftly) return false;
  return collides(npc.character, neighbour) && !sharesPlace(npc, neighbour, undefined);
}

/** Returns the highest in rank of those who press on it. Heeding them all would leave it pinned between them. */
function lookAround(crowd: Crowd, npc: Npc): Npc | null {
  const { bodies, world } = crowd;
  const { character } = npc;
  const { position } = character.state;
  const { radius, height } = character.settings;
  gatherBodies(bodies, world.characters);
  copyVec3(area.position, position);
  area.reach =
    radius + bodies.widestRadius + Math.max(ARMS_LENGTH * radius, Math.min(own.speed * HORIZON, MAX_LOOK * radius));
  const { data, grid } = bodies;
  const { found } = grid;
  const mover = findMover(world, character);
  let pusher: Npc | null = null;
  clearPosts();
  for (let i = 0, count = findCircles(grid, area); i < count; i++) {
    const at = BODY * found[i];
    const neighbour = world.characters[found[i]];
    if (neighbour === mover || data[at + Y] > position.y + height) continue;
    const x = data[at + X] - position.x;
    const z = data[at + Z] - position.z;
    other.offset.x = x;
    other.offset.z = z;
    other.velocity.x = data[at + VELOCITY_X];
    other.velocity.z = data[at + VELOCITY_Z];
    other.distance = Math.sqrt(x * x + z * z);
    other.touch = radius + data[at + RADIUS];
    // In a jam there is no way round, and NPCs make room.
    const goesRound = !npc.state.dodge.insists || !findMember(world, neighbour)?.settings.givesWay;
    if (own.speed > 0 && goesRound) veer(character, neighbour);
    const isStill = other.velocity.x === 0 && other.velocity.z === 0;
    if (own.speed > 0 && isStill && isPost(npc, neighbour, findMember(world, neighbour))) addPost(other);
    const isNear = other.distance < other.touch + ARMS_LENGTH * radius;
    const them = isNear && collides(character, neighbour) ? meet(npc, neighbour, findMember(world, neighbour)) : null;
    if (them && (!pusher || them.state.dodge.rank > pusher.state.dodge.rank)) pusher = them;
  }
  return pusher;
}

/** Changes `dodge.intent` so that it gets out of a pusher's way at least as fast as that one comes on. */
function makeRoom({ character, state: { dodge } }: Npc, pusher: Npc): void {
  const { intent } = dodge;
  const theirs = pusher.state.dodge;
  const { position } = character.state;
  const from = pusher.character.state.position;
  const gap = flatDistance(position, from);
  const x = (position.x - from.x) / gap;
  const z = (position.z - from.z) / gap;
  const push = theirs.intent.x * x + theirs.intent.z * z;
  if (!(push - (intent.x * x + intent.z * z) > MIN_PUSH)) return;
  if (intent.x * theirs.intent.x + intent.z * theirs.intent.z < 0) zeroVec3(intent);
  const lack = push - (intent.x * x + intent.z * z);
  const side = theirs.intent.x * z - theirs.intent.z * x > 0 ? 1 : -1;
  const step = (side * SIDESTEP * Math.min(push, lack)) / flatDistance(theirs.intent, STILL);
  intent.x += x * lack - theirs.intent.z * step;
  intent.z += z * lack + theirs.intent.x * step;
  dodge.kind = "yield";
  dodge.isHeldUp = true;
  if (theirs.rank - RANK_PER_HOP <= dodge.rank) return;
  dodge.rank = theirs.rank - RANK_PER_HOP;
  dodge.hops = theirs.hops + 1;
  dodge.insists = true;
}

function limitIntent({ state: { dodge }, settings }: Npc): void {
  const { intent } = dodge;
  const most = dodge.kind === "yield" ? Math.max(own.speed, settings.walkSpeed) : own.speed;
  const size = Math.sqrt(intent.x * intent.x + intent.z * intent.z);
  if (size <= most) return;
  intent.x *= most / size;
  intent.z *= most / size;
}

/** Those bound one way outrank all who are bound the other, so a door passes a stream and not one at a time. */
function findStream({ keeper }: Crowd, { character: { state }, state: { dodge } }: Npc): number {
  // The dividing line is askew, because levels are seldom built along it.
  const isWith = 7 * (dodge.place.x - state.position.x) + 4 * (dodge.place.z - state.position.z) > 0;
  // A player should not have to back off for NPCs.
  return (isWith ? WITH_STREAM : 0) + (keeper ? 0 : ON_TRIP);
}

function readOwn(crowd: Crowd, npc: Npc): void {
  const { input, state, settings: body } = npc.character;
  const { leg, dodge, progress, corridor } = npc.state;
  const isMoving = isTravelling(npc) || corridor.status === "crossing";
  const left = distance(state.position, dodge.place);
  own.wish.x = isMoving ? input.move.x * body.speed : 0;
  own.wish.z = isMoving ? input.move.z * body.speed : 0;
  own.speed = Math.sqrt(own.wish.x * own.wish.x + own.wish.z * own.wish.z);
  own.reach = Math.max(0, left - leg.within);
  if (leg.isQueuing) own.rank = RETURNING - left;
  else if (corridor.status === "crossing") own.rank = CROSSING - flatDistance(state.position, corridor.aim);
  else own.rank = (isMoving ? (leg.isReturn ? RETURNING : findStream(crowd, npc)) : STANDING) - left;
  const isStalled = progress.jams > 0 || progress.stalls >= PATIENCE * crowd.settings.decisionRate;
  // If those going back shoved too, each would displace the next for ever.
  dodge.insists = isMoving && isStalled && !leg.isReturn && !leg.isQueuing;
  own.isPressing = false;
  // Between two bodies, or a body and a wall, the nearer way round may be shut. So it tries each side in turn.
  own.side = progress.jams === 0 ? 0 : progress.jams % 2 === 0 ? 1 : -1;
  zeroVec3(own.veer);
}

function bendToIntent({ state: { dodge } }: Npc): void {
  const { intent } = dodge;
  const { wish, speed } = own;
  dodge.kind = "bend";
  dodge.along = (intent.x * wish.x + intent.z * wish.z) / (speed * speed);
  dodge.across = (intent.z * wish.x - intent.x * wish.z) / (speed * speed);
}

/** Chooses `state.dodge` afresh. The character's input must hold what its path asks for. */
export function chooseDodge(crowd: Crowd, navigation: Navigation, npc: Npc): void {
  const { dodge, corridor } = npc.state;
  const { intent } = dodge;
  const { wish, veer } = own;
  const isCrossing = corridor.status === "crossing";
  readOwn(crowd, npc);
  dodge.kind = "none";
  dodge.rank = own.rank;
  dodge.hops = 0;
  dodge.insists ||= isCrossing;
  copyVec3(intent, wish);
  if (isCrossing && corridor.pilot.phase !== "approach") return;

  const pusher = npc.character.settings.blocksCharacters ? lookAround(crowd, npc) : null;
  if (own.speed > 0 && hasCrates(crowd.world) && goRoundCrates(intent, crowd, navigation, npc)) {
    dodge.isHeldUp = true;
    bendToIntent(npc);
  } else if (!npc.character.settings.blocksCharacters) return;
  else if (!isCrossing && findDetour(intent, crowd, npc, wish)) {
    dodge.isHeldUp = true;
    bendToIntent(npc);
  } else if (!isCrossing && (veer.x !== 0 || veer.z !== 0)) {
    const share = Math.min(1, own.speed / flatDistance(veer, STILL));
    intent.x += veer.x * share;
    intent.z += veer.z * share;
    limitIntent(npc);
    bendToIntent(npc);
  }
  if (pusher) giveWay(crowd, npc, pusher);
  else if (crowd.tick < dodge.holdTick && !isCrossing) holdBack(npc);
  crowd.keeper?.squeeze(crowd, npc);
}

/** The last resort of one who has the right of way, where nobody can make room: it overlaps them until it is past. */
export function squeezeIfWedged({ world, tick }: Crowd, { character, state: { dodge, progress } }: Npc): void {
  if (isMounted(character)) return;
  const isLong = progress.jams >= WEDGED_JAMS || progress.jamsHere >= WEDGED_JAMS_HERE;
  const isWedged = isLong && dodge.hops === 0 && tick >= dodge.holdTick;
  const squeezes = own.isPressing && (dodge.squeezes || (isWedged && !character.settings.pushesSoftly));
  if (squeezes !== dodge.squeezes) callOutside(configureCharacter, world, character, { pushesSoftly: squeezes });
  dodge.squeezes = squeezes;
}

/** Pressing straight back in would close the lane that it has just opened. */
function holdBack({ state: { dodge } }: Npc): void {
  dodge.kind = "bend";
  dodge.along = 0;
  dodge.across = 0;
  dodge.isHeldUp = true;
  zeroVec3(dodge.intent);
}

function giveWay(crowd: Crowd, npc: Npc, to: Npc): void {
  const { dodge } = npc.state;
  const isJammed = dodge.insists && isTravelling(npc) && to.state.dodge.rank - own.rank > WITH_STREAM / 2;
  if (isJammed) dodge.holdTick = crowd.tick + HOLD_SECONDS * crowd.world.tickRate;
  makeRoom(npc, to);
  limitIntent(npc);
  if (dodge.hops > 0 && !isTravelling(npc)) dodge.returnTick = crowd.tick + RETURN_DELAY * crowd.world.tickRate;
}
