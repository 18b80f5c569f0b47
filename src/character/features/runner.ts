// Runs a character's features, and guards the step against what they may do wrong.

import { checkRange, isSoundVec3, MAX_COORDINATE, show } from "../../base/check.ts";
import { listNullFields } from "../../base/layout.ts";
import { clamp, zeroVec3 } from "../../base/vector.ts";
import type { Character } from "../character.ts";
import { createInput } from "../input.ts";
import { stepInside, stepOutside } from "../outside.ts";
import { breakFall } from "../phases/fall.ts";
import { takeOffIfRising } from "../phases/jump.ts";
import { getGravity } from "../stage.ts";
import { takeOut } from "../take-out.ts";
import type { FeatureRunner, Phase, PhaseWrapper, RunPhase, Step } from "./feature.ts";
import { checkMode, getModeTraits, setMode, WALK } from "./modes.ts";
import { callRoll, createRoster, expose, isAllIdle, listCalls, runCalls } from "./roster.ts";

type Controls = Record<string, boolean | number>;

const PHASES: readonly Phase[] = ["start", "steer", "move", "finish"];
/** A level change that a feature makes in a tilted frame may add this much upward. */
const ROUNDING = 1e-9;

function refuseDisplacement({ id, state, features }: Character): never {
  zeroVec3(state.velocity);
  const names = features.map(({ name }) => name).join(", ");
  throw new RangeError(`A feature of character ${id} (one of: ${names}) made its velocity or displacement not finite.`);
}

function refuseKind(caller: string, { id }: Character, field: string, value: unknown): never {
  throw new TypeError(
    `${caller}: character ${id}'s ${field} is ${show(value)}, but a field that starts as null can hold only text. ` +
      "Declare it with a first value of the same shape, and a boolean for whether it is in use.",
  );
}

function refuseCall(caller: string): never {
  throw new Error(
    `${caller} cannot be called from a feature, in the middle of a character's tick. ` +
      "Raise an event with emitEvent, and call it once the tick is over.",
  );
}

function interrupt({ world, character, isRemote }: Step): void {
  if (!isRemote && getModeTraits(character).isInterruptible) setMode(world, character, WALK);
}

/** Only the feature that declares an axis gives it a range, and not if it has a setting of that name too. */
function findAxisRange(features: Character["features"], axis: string): readonly [low: number, high: number] {
  const owner = features.find(
    ({ input = {}, settings = {}, ranges }) => ranges?.[axis] && axis in input && !(axis in settings),
  );
  return owner?.ranges?.[axis] ?? [-Infinity, Infinity];
}

/** Runs a phase that falls while the step is in the body's frame. */
function runInWorld(step: Step, run: RunPhase): void {
  const { world, character } = step;
  const isInside = world.scene.frame !== null;
  if (isInside) stepOutside(world, character);
  run(step);
  if (isInside) stepInside(world, character);
}

function breakOwnFall({ world, character }: Step): void {
  breakFall(world, character);
}

function amendSteering(step: Step, runner: FeatureRunner): void {
  const { world, character } = step;
  const { velocity, support } = character.state;
  const { y } = velocity;
  step.isJumpTaken = false;
  runInWorld(step, runner.steer);
  if (velocity.y !== y) takeOffIfRising(step);
  const isSlowed = velocity.y > y + ROUNDING || step.gravity < getGravity(world, character);
  if (isSlowed && support !== "ground") runInWorld(step, breakOwnFall);
}

function amendMove(step: Step, runner: FeatureRunner): void {
  const { y } = step.displacement;
  runInWorld(step, runner.move);
  if (step.displacement.y > Math.max(0, y) + ROUNDING) step.world.solver.resolve.ground.hasPlane = false;
}

export function createRunner(character: Character): FeatureRunner {
  const { features, buttons, axes, state, id } = character;
  const controls = character.input as unknown as Controls;
  const resting = axes.map((axis) => (createInput(features) as unknown as Controls)[axis]);
  const ranges = axes.map((axis) => findAxisRange(features, axis));
  const roster = createRoster(character);
  const [start, steer, move, finish] = PHASES.map((phase) => listCalls(roster, phase));
  const texts = features.flatMap(({ name, state: first = {} }) =>
    listNullFields(state.features[name], first, `${name}.`),
  );
  const runner: FeatureRunner = {
    amendSteering,
    amendMove,
    abandon: takeOut,
    refuseCall,
    start(step): void {
      if (state.stunTime > 0 || state.hold === "attached") interrupt(step);
      step.modeBefore = state.mode;
      zeroVec3(step.wantedUp);
      callRoll(roster, step);
      runCalls(roster, start, step, "start");
    },
    steer(step): void {
      runCalls(roster, steer, step, "steer");
    },
    finish(step): void {
      if (step.seconds === 0) interrupt(step);
      runCalls(roster, finish, step, "finish");
    },
    move(step): void {
      runCalls(roster, move, step, "move");
      if (!isSoundVec3(step.displacement)) refuseDisplacement(character);
    },
    readButtons(): number {
      const input = character.input as unknown as Controls;
      let bits = 0;
      // V8 reads the keys of a `for...in` with no search, which makes a tick with five buttons a tenth faster.
      for (const key in input) {
        const bit = input[key] && typeof input[key] !== "object" ? buttons.indexOf(key) : -1;
        if (bit > 0) bits |= 1 << bit;
      }
      return bits;
    },
    clampAxes(): void {
      for (let i = 0; i < axes.length; i++) {
        const value = controls[axes[i]] as number;
        if (value < ranges[i][0] || value > ranges[i][1]) controls[axes[i]] = clamp(value, ranges[i][0], ranges[i][1]);
      }
    },
    isIdle(): boolean {
      for (let i = 0; i < axes.length; i++) if (controls[axes[i]] !== resting[i]) return false;
      return isAllIdle(roster, character);
    },
    expose(own): void {
      expose(roster, own);
    },
    check(caller: string): void {
      for (let i = 0; i < axes.length; i++) {
        const value = controls[axes[i]];
        if (Number.isFinite(value)) continue;
        checkRange(`${caller}: character ${id}'s input.${axes[i]}`, value, -MAX_COORDINATE, MAX_COORDINATE);
      }
      if (state.mode !== WALK) checkMode(caller, character, state.mode);
      for (let i = 0; i < texts.length; i++) {
        const value = texts[i].record[texts[i].key];
        if (value !== null && typeof value !== "string") refuseKind(caller, character, texts[i].name, value);
      }
    },
  };
  for (const wrapper of character.phaseWrappers) wrapRunner(runner, wrapper);
  return runner;
}

function wrapRunner(runner: FeatureRunner, wrapper: PhaseWrapper): void {
  for (const phase of PHASES) runner[phase] = wrapper(runner[phase], phase);
}

/** Wraps every phase of the features that a character has, and of any that it is given later. */
export function wrapPhases(character: Character, wrapper: PhaseWrapper): void {
  character.phaseWrappers.push(wrapper);
  if (character.runner) wrapRunner(character.runner, wrapper);
}
