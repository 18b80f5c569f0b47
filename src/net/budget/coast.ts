// A remote that takes turns has no sample to spare, so when one is lost the client lets it run on until the next.
import { addVec3, dot, flatten, scaleVec3, subtractVec3, vec3 } from "../../base/vector.ts";
import type { Client } from "../client/client.ts";
import { createDrawn, type Drawn, noteDrawn } from "../client/fade.ts";
import type { Remote } from "../client/remotes.ts";
import { isSameFrame } from "../wire/frame.ts";
import { MAX_COAST, REMOTE_DELAY } from "../wire/limits.ts";
import { findSampleIndex, isSameSample, type Sample } from "../wire/sample.ts";

/** A late sample takes a step of its own to be committed, so the remote is back on its path after two. */
const REJOINING_STEPS = 2;

/** The steps for which each remote that has left its path is still to be drawn as if it had not. */
const rejoining: WeakMap<Remote, number> = /* @__PURE__ */ new WeakMap();
const stride = vec3();

/** Call it before adding samples. One that falls in a long stretch which is being played puts the remote somewhere else. */
export function noteNews({ remoteTick, cadence }: Client, remote: Remote, added: readonly Sample[]): void {
  const { samples } = remote;
  const index = findSampleIndex(samples, remoteTick);
  const from = samples[index]?.tick ?? Infinity;
  const to = samples[index + 1]?.tick ?? Infinity;
  const isLong = from < remoteTick && to - from > REMOTE_DELAY * cadence.interval;
  if (isLong && added.some(({ tick }) => tick > from && tick < to)) rejoining.set(remote, REJOINING_STEPS);
}

/** A sample to move towards, for one that is about to run out. Playback stops short of it, so it raises no events. */
function guessSample({ world, remoteTick, newest }: Client, { character: { state }, samples }: Remote): Sample | null {
  const last = samples.at(-1);
  const before = samples.at(-2);
  if (!last || !before || last.tick >= newest || last.tick > remoteTick + 1 || isSameSample(before, last)) return null;
  if (before.teleports !== last.teleports || !isSameFrame(before, last)) return null;
  const tick = newest + 1;
  const share = Math.min(1, (MAX_COAST * world.tickRate) / (remoteTick + 1 - last.tick));
  scaleVec3(stride, subtractVec3(stride, last, before), (share * (tick - last.tick)) / (last.tick - before.tick));
  // The last stretch may have been a fall, and a fall may be about to end.
  if (state.support === "ground") flatten(stride, stride, state.groundNormal);
  else if (dot(stride, state.up) < 0) flatten(stride, stride, state.up);
  return { ...last, ...addVec3(stride, last, stride), tick };
}

/** Runs `play`, which moves remotes on by a step, with a guess for each that needs one. */
export function coastRemotes(client: Client, play: (client: Client) => void): void {
  const guessed: Remote[] = [];
  const leaping = new Map<Remote, Drawn>();
  for (const remote of client.followed.values()) {
    const { character } = remote;
    const guess = guessSample(client, remote);
    if (guess) remote.samples.push(guess);
    if (guess) guessed.push(remote);
    const steps = rejoining.get(remote);
    if (!steps || !remote.reached || remote.isPredicted) continue;
    const drawn = createDrawn();
    noteDrawn(drawn, character, client.world.tickRate);
    addVec3(drawn.expected, drawn.expected, character.view.shift);
    leaping.set(remote, drawn);
    rejoining.set(remote, steps - 1);
  }
  try {
    play(client);
  } finally {
    for (const { samples } of guessed) samples.pop();
  }
  for (const [{ character }, { expected, teleports, lift }] of leaping) {
    const { state, view } = character;
    if (state.teleports !== teleports) continue;
    subtractVec3(view.shift, expected, state.position);
    // The leap was no stair.
    view.lift = lift;
  }
}
