// One tick of a world's crates. They move before characters do, who then meet them as they meet any moving mesh.

import { isSoundVec3 } from "../../base/check.ts";
import { aimFrame, createUpFrame } from "../../base/up.ts";
import { addScaled, copyVec3, dot, isZeroVec3, subtractVec3, type Vec3, vec3 } from "../../base/vector.ts";
import { isUnderFallLimit } from "../../character/fall-limit.ts";
import { findPart } from "../part.ts";
import { REGIONS } from "../regions/part.ts";
import { carryCrates, listCratesUnder } from "./carry.ts";
import { type Crate, emitCrateEvent } from "./crate.ts";
import { escapeOverlap } from "./escape.ts";
import { clearPushes, listPushers, notePushes } from "./pushes.ts";
import { CONTACT, type CrateSet, deleteCrate, findCrateUnder, updateCrate, wakeCrate } from "./set.ts";
import { maySleep, wakeDisturbed } from "./sleep.ts";
import { stepCrate } from "./step.ts";
import { findTriggers, setTriggers } from "./triggers.ts";

/** The crates' share of one tick. */
interface Round {
  readonly set: CrateSet;
  readonly tick: number;
  /** Those whose own move is still to come, lowest last. */
  readonly waiting: Crate[];
  /** Where each was once its platform had carried it. */
  readonly starts: Map<Crate, Vec3>;
  /** Those under a pusher's feet. Were they shoved, it would carry itself along. */
  readonly pinned: Set<Crate>;
}

const frame = /* @__PURE__ */ createUpFrame();

/** One at a region that is not loaded cannot know what it would meet there. */
function mustWait({ world }: CrateSet, { state, isRemote }: Crate): boolean {
  const regions = findPart(world, REGIONS);
  if (isRemote || !regions) return isRemote;
  const start = addScaled(vec3(), state.position, world.up, CONTACT);
  return !regions.isLoaded(start, addScaled(vec3(), start, state.velocity, 1 / world.tickRate));
}

/** Brings those that have woken into the round. A crate moves after the one under it, so they go by height. */
function enrol({ set, tick, waiting, starts }: Round): void {
  const { up } = set.world;
  for (const crate of set.awake) {
    if (starts.has(crate)) continue;
    const { state } = crate;
    crate.activeAt = tick;
    state.previousYaw = state.yaw;
    starts.set(crate, copyVec3(vec3(), copyVec3(state.previous, state.position)));
    updateCrate(set, crate);
    if (!mustWait(set, crate)) waiting.push(crate);
  }
  waiting.sort((a, b) => dot(b.state.position, up) - dot(a.state.position, up) || b.id - a.id);
}

function mayShove(round: Round, other: Crate, by: Crate): boolean {
  if (other.settings.pushSpeed === 0 || other.isRemote || round.pinned.has(other)) return false;
  if (other.state.pushes.length === 0) other.state.movedBy = by.state.movedBy;
  if (other.state.isAsleep) {
    wakeCrate(round.set, other);
    enrol(round);
  }
  return true;
}

function measureSlide({ starts }: Round, crate: Crate | undefined): Vec3 {
  const start = crate && starts.get(crate);
  return crate && start ? subtractVec3(vec3(), crate.state.position, start) : vec3();
}

/** Runs before characters move. */
export function moveCrates(set: CrateSet, tick: number): void {
  wakeDisturbed(set);
  if (set.awake.size === 0) return;
  const round: Round = { set, tick, waiting: [], starts: new Map(), pinned: new Set() };
  const { waiting, starts, pinned } = round;
  const shove = (other: Crate, by: Crate): boolean => mayShove(round, other, by);
  enrol(round);
  for (const crate of waiting) {
    const pushers = listPushers(set.world, crate);
    crate.state.movedBy = pushers[0]?.id ?? crate.state.movedBy;
    for (const pusher of pushers) for (const under of listCratesUnder(set, pusher)) pinned.add(under);
  }
  carryCrates(set, [...waiting], shove);
  for (const [crate, start] of starts) copyVec3(start, crate.state.position);

  for (let crate = waiting.pop(); crate; crate = waiting.pop()) {
    const under = findCrateUnder(set, crate);
    const drift = { shoved: measureSlide(round, crate), base: measureSlide(round, under) };
    if (under && !isZeroVec3(drift.base) && crate.state.pushes.length === 0) crate.state.movedBy = under.state.movedBy;
    if (escapeOverlap(set, crate, shove)) stepCrate(set, crate, drift, shove);
  }
  for (const crate of set.awake) clearPushes(set, crate);
}

/** Takes a crate out of play: what rests on it falls, and it leaves its triggers. */
export function dropCrate(set: CrateSet, crate: Crate): void {
  wakeCrate(set, crate);
  setTriggers(set.world, crate, []);
  deleteCrate(set, crate);
}

function hasFallenOut({ world }: CrateSet, { state: { position, support } }: Crate): boolean {
  if (!isSoundVec3(position)) return true;
  return (
    support === "air" &&
    isUnderFallLimit(world, world.up.y === 1 ? null : aimFrame(frame, world.up), position, position)
  );
}

/** Runs after characters have moved. */
export function settleCrates(set: CrateSet, tick: number): void {
  const { world } = set;
  notePushes(set);
  if (set.awake.size === 0) return;
  const { up } = world;
  const moved = [...set.awake].filter(({ activeAt, isRemote }) => activeAt === tick && !isRemote);
  for (const crate of moved.sort((a, b) => dot(a.state.position, up) - dot(b.state.position, up) || a.id - b.id)) {
    if (hasFallenOut(set, crate)) {
      dropCrate(set, crate);
      if (!crate.isReplica) emitCrateEvent(world, "crateFellOut", crate, {});
      continue;
    }
    setTriggers(world, crate, findTriggers(world, crate));
    if (!maySleep(set, crate)) continue;
    crate.state.isAsleep = true;
    updateCrate(set, crate);
  }
}
