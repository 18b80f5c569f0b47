// Remotes are shown in the past, but it is where they are by now that they push or carry the predicted character.

import {
  addScaled,
  addVec3,
  clamp,
  copyVec3,
  flatten,
  isZeroVec3,
  lengthOf,
  readVec3,
  type Vec3,
  vec3,
  writeVec3,
} from "../../base/vector.ts";
import type { Character } from "../../character/character.ts";
import type { PhaseWrapper } from "../../character/features/feature.ts";
import { createRunner, wrapPhases } from "../../character/features/runner.ts";
import { castSphere } from "../../world/queries/first.ts";
import { prepareTick } from "../../world/tick.ts";
import type { World } from "../../world/world.ts";
import { findCrown, hasFrame, type Rider, readExtent, sortRiders } from "../wire/frame.ts";
import { UNITS } from "../wire/sample.ts";
import { createStance, readStance } from "../wire/stance.ts";
import type { Client } from "./client.ts";
import type { Prediction } from "./predict.ts";
import { measureLastVelocity, type Sampled } from "./velocity.ts";

/** A remote that carries or is carried, or may. What it is shown with is kept here while it is moved ahead. */
interface Stacked extends Rider, Sampled {
  /** What rounding took from its sample, as `readExtent` lists it. */
  readonly rounding: readonly number[];
  readonly position: Vec3;
  readonly up: Vec3;
  readonly velocity: Vec3;
  readonly height: number;
}

/** Seconds. Further ahead than this, a straight line is no better a guess than standing still. */
const MAX_GUESS = 0.4;
/** The share of its radius with which a head is swept, so that a wall which it only runs along does not stop it. */
const SLIM = 0.95;
const NO_ROUNDING: readonly number[] = [0, 0, 0, 0];
/** Where an extent has the up. */
const UP_AT = 4;

/** The soles of each remote, while it is moved ahead. */
const kept: number[] = [];
const stack: Stacked[] = [];
const head = vec3();
const level = vec3();
const error = vec3();
const stance = /* @__PURE__ */ createStance();

/** Seconds, up to `most`, for which a character can go on before its head meets something. */
function findClearTime(world: World, character: Character, most: number): number {
  const { state, settings } = character;
  const speed = lengthOf(state.velocity);
  addScaled(head, findCrown(head, character), state.up, -settings.radius);
  const options = { radius: SLIM * settings.radius, layers: settings.collidesWith, maxDistance: speed * most };
  const hit = castSphere(world, head, state.velocity, options);
  return hit ? hit.distance / speed : most;
}

function isOnPlatform({ samples }: Stacked): boolean {
  return samples[samples.length - 1].platform > 0;
}

/**
 * Puts the stack where it is at the end of `tick`. It goes on from the newest samples, because those are of the same
 * tick as the host's state of the predicted character, which so keeps its place on a head however wrong the guess.
 */
function placeStack(world: World, tick: number): void {
  const { scene } = world;
  const present = scene.tick;
  if (tick !== present && stack.some(isOnPlatform)) prepareTick(world, tick);
  for (const stacked of stack) {
    const { character, samples, rounding } = stacked;
    const { state, settings } = character;
    const { position, up, velocity } = state;
    const newest = samples[samples.length - 1];
    readStance(stance, world, newest);
    addScaled(position, stance.centre, stance.up, -settings.radius);
    addVec3(position, position, readVec3(error, rounding, 0));
    copyVec3(up, stance.up);
    if (rounding.length > UP_AT) addVec3(up, up, readVec3(error, rounding, UP_AT));
    state.height = newest.height / UNITS + rounding[3];
    character.cache.onMove?.();
    measureLastVelocity(velocity, world, stacked);
    const seconds = clamp((tick - newest.tick) / world.tickRate, 0, MAX_GUESS);
    if (seconds === 0 || isZeroVec3(velocity)) continue;
    addScaled(position, position, velocity, findClearTime(world, character, seconds));
  }
  scene.tick = present;
}

/** A carrier moves after everyone's place has been noted and before its rider does, as it does on the host. */
const moveStackFirst: PhaseWrapper = (run, phase) => {
  if (phase !== "start") return run;
  return (step): void => {
    if (step.character.state.groundCharacter > 0) placeStack(step.world as World, step.tick);
    run(step);
  };
};

function followCarrier(character: Character): void {
  if (!character.phaseWrappers.includes(moveStackFirst)) wrapPhases(character, moveStackFirst);
  // With no features it has no phases to wrap.
  character.runner ??= createRunner(character);
}

function addToStack({ followed, world, prediction }: Client, character: Character): void {
  const { position, up, velocity, height } = character.state;
  const samples = followed.get(character.id)?.samples ?? [];
  const newest = samples.at(-1);
  if (!newest || !hasFrame(world, newest)) return;
  stack.push({
    character,
    carrier: newest.carrier,
    samples,
    rounding: prediction?.carrier?.id === character.id ? prediction.carrier.rounding : NO_ROUNDING,
    position: copyVec3(vec3(), position),
    up: copyVec3(vec3(), up),
    velocity: copyVec3(vec3(), velocity),
    height,
  });
}

/** Moves each remote on in a straight line to the start of `tick`. `putRemotesBack` must follow. */
export function moveRemotesAhead(client: Client, tick: number): void {
  const { remotes, remoteTick, world, character: own } = client;
  const seconds = Math.max(0, Math.min((tick - 1 - remoteTick) / world.tickRate, MAX_GUESS));
  for (let i = 0; i < remotes.length; i++) {
    const { position, up, velocity, groundCharacter, hold } = remotes[i].state;
    // One that the player drives is in the present already.
    if (hold !== "remote") continue;
    if (remotes[i].settings.canBeStoodOn || groundCharacter > 0) addToStack(client, remotes[i]);
    writeVec3(kept, 3 * i, position);
    addScaled(position, position, flatten(level, velocity, up), seconds);
    remotes[i].cache.onMove?.();
  }
  if (stack.length === 0) return;
  if (own?.state.groundCharacter) followCarrier(own);
  sortRiders(stack);
  placeStack(world, tick - 1);
}

export function putRemotesBack({ remotes }: Client): void {
  for (let i = 0; i < remotes.length; i++) {
    if (remotes[i].state.hold === "remote") readVec3(remotes[i].state.position, kept, 3 * i);
    remotes[i].cache.onMove?.();
  }
  for (let stacked = stack.pop(); stacked; stacked = stack.pop()) {
    const { state } = stacked.character;
    copyVec3(state.position, stacked.position);
    copyVec3(state.up, stacked.up);
    copyVec3(state.velocity, stacked.velocity);
    state.height = stacked.height;
  }
}

/** Compares where the host says that a carrier was at `tick` with its sample. On a still one, prediction is then exact. */
export function measureRounding(client: Client, prediction: Prediction, tick: number, exact: readonly number[]): void {
  const id = prediction.character.state.groundCharacter;
  const carrier = client.followed.get(id)?.character;
  prediction.carrier = null;
  if (!carrier) return;
  moveRemotesAhead(client, tick + 1);
  const errors = readExtent(carrier).map((value, i) => exact[i] - value);
  putRemotesBack(client);
  if (errors.every((error) => Math.abs(error) < 2 / UNITS)) prediction.carrier = { id, rounding: errors };
}
