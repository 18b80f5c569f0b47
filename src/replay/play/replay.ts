import { checkNames } from "../../base/options.ts";
import type { Mesh } from "../../collision/mesh.ts";
import { listMeshTriangles } from "../../collision/mesh-triangles.ts";
import { advanceAs } from "../../world/frame.ts";
import { checkHandle } from "../../world/handles.ts";
import type { World } from "../../world/world.ts";
import { type Capture, checkCapture, checkTick, findFrame, startsTick } from "../capture.ts";
import { applyLine, type Frame } from "../frame.ts";
import type { Mismatch } from "./compare.ts";
import {
  createPlayer,
  jumpTo,
  type Player,
  playLine,
  REPLAY_OPTIONS,
  type ReplayOptions,
  restoreInput,
} from "./player.ts";

/** A capture being played in a world of its own. */
export interface Replay {
  /** What is being played. */
  readonly capture: Capture;
  /** Seeking to a tick that had another level replaces it, so read it afresh. */
  world: World;
  /** The capture's tick that the world is just after. */
  tick: number;
  /** The first difference from the capture in the ticks played. After one, the world goes on from what was recorded. */
  mismatch: Mismatch | null;
  /** Why the capture cannot be verified, or null. Such a capture is shown as it was recorded, and raises no events. */
  unverifiable: string | null;
  /** @internal */
  readonly player: Player;
  /** @internal */
  frame: Frame;
  /** @internal The place of the next line. */
  next: number;
}

function publish(replay: Replay): void {
  const { built, mismatch, unverifiable } = replay.player;
  Object.assign(replay, { world: built.world, tick: replay.frame.tick, mismatch, unverifiable });
}

/** A replay at the capture's first tick. It throws a `CaptureError` if it lacks the level. */
export function createReplay(capture: Capture, options: ReplayOptions = {}): Replay {
  checkCapture("createReplay", capture);
  checkNames("createReplay", options, REPLAY_OPTIONS);
  const { frame, next } = findFrame(capture, capture.firstTick);
  const player = createPlayer(capture.header, frame, options);
  jumpTo(player, frame);
  const { built, unverifiable } = player;
  return { capture, world: built.world, tick: frame.tick, mismatch: null, unverifiable, player, frame, next };
}

/** Runs and checks the next tick. Returns false, and does nothing, at the end of the capture. */
export function stepReplay(replay: Replay): boolean {
  checkHandle("stepReplay", replay, "player", "what createReplay returned");
  const { capture, player, frame } = replay;
  const { lines, lastTick } = capture;
  const tick = frame.tick + 1;
  if (tick > lastTick) return false;
  if (!player.unverifiable) restoreInput(player, frame);
  while (replay.next < lines.length && (frame.tick < tick || !startsTick(lines[replay.next]))) {
    const line = lines[replay.next++];
    applyLine(frame, line);
    playLine(player, frame, line);
  }
  publish(replay);
  return true;
}

/**
 * Plays as many ticks as `seconds` of real time make due, and returns how many there were. As after `advanceWorld`,
 * draw poses then lie between ticks, and the world's events are those of all the ticks.
 */
export function advanceReplay(replay: Replay, seconds: number): number {
  checkHandle("advanceReplay", replay, "player", "what createReplay returned");
  const { world, tick, capture } = replay;
  const wasHeld = tick === capture.lastTick && world.clock.blend === 1;
  const due = advanceAs("advanceReplay", world, seconds, () => void stepReplay(replay));
  const played = replay.tick - tick;
  // Past the end it would be drawn between the last two ticks again and again.
  if (wasHeld || played < due) world.clock.blend = 1;
  return played;
}

/** Puts the world as it was recorded just after any tick, forward or back. It simulates nothing, so it is quick. */
export function seekReplay(replay: Replay, tick: number): void {
  checkHandle("seekReplay", replay, "player", "what createReplay returned");
  const { capture, player } = replay;
  Object.assign(replay, findFrame(capture, checkTick("seekReplay: tick", tick, capture.firstTick, capture.lastTick)));
  jumpTo(player, replay.frame);
  publish(replay);
}

/** Metres by which single precision may move a corner. Within 16 km of the origin, it moves none further. */
const MAX_ROUNDING = 0.0005;

/**
 * A copy of a mesh's triangles in its own frame, for drawing the level that a capture carries. The positions are
 * doubles only if single precision would not hold them, as in map coordinates.
 */
export function copyTriangles(mesh: Mesh): { positions: Float32Array | Float64Array; indices: Uint32Array } {
  checkHandle("copyTriangles", mesh, "shape", "one of a world's meshes");
  const { positions, indices } = listMeshTriangles(mesh);
  const needsDoubles = positions.some((value) => Math.abs(Math.fround(value) - value) > MAX_ROUNDING);
  return { positions: (needsDoubles ? Float64Array : Float32Array).from(positions), indices };
}
