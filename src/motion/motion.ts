import { rotateMove, zeroRootMotion } from "../animation/root.ts";
import { type MotionTable, refuseName } from "../animation/table.ts";
import { checkNames, type OptionTable } from "../base/options.ts";
import { wrapAngle } from "../base/trig.ts";
import { copyVec3, subtractVec3, vec3, zeroVec3 } from "../base/vector.ts";
import type { Character } from "../character/character.ts";
import { checkIsCharacter } from "../character/check-character.ts";
import { defineFeature } from "../character/features/equip.ts";
import { type Feature, type Step, wasPressed } from "../character/features/feature.ts";
import { fromOwnFrame, toOwnFrame } from "../character/frame.ts";
import { cancelActions, pressButton, startBufferedAction } from "./actions.ts";
import { apply, restIfQuiet } from "./apply.ts";
import { findOwnVelocity, measureTravel } from "./gait.ts";
import { buildGraph, type Graph, hashJson } from "./graph.ts";
import { isLaunched, readAirJump, readPush, readWish } from "./intent.ts";
import { closeSubject, createSubject, isPlayingRootMotion, openSubject, playTick, type Subject } from "./player.ts";
import { toggleEmote } from "./posture.ts";
import { createState, type MotionState, migrateState, SHARED } from "./state.ts";

/** For `createMotion`. */
export interface MotionOptions<Button extends string = never> {
  /** The feature's name. Each table in one world needs its own. Default "motion". */
  name?: string;
  /** Buttons to add to `input`, and the action that each starts, or the cycle that it starts and stops. Being input, they are predicted. Default: none. */
  buttons?: Record<Button, string>;
}

/** The feature that animates characters by one table. Any number of them can share it. */
export interface Motion<Button extends string = never> extends Feature<MotionState, Record<Button, boolean>> {
  /** What it was made from. Editing it now has no effect. */
  readonly table: MotionTable;
  /** The action that each of its buttons starts. */
  readonly buttons: Readonly<Record<string, string>>;
  /** @internal Differs between tables that play differently, so that peers can compare theirs. */
  readonly digest: string;
  /** @internal */
  readonly graph: Graph;
  /** @internal */
  readonly subject: Subject;
}

const rootVelocity = /* @__PURE__ */ vec3();

/** Root motion takes the place of the input. A body that has been pushed must first brake to the clip's velocity. */
function steerByRoot({ character, facing, wish, seconds }: Step, { root }: MotionState): void {
  zeroVec3(facing);
  rotateMove(root, character.state.yaw);
  if (root.yaw !== 0) character.state.yaw = wrapAngle(character.state.yaw + root.yaw);
  toOwnFrame(wish, wish, character);
  wish.x = root.x / seconds;
  wish.z = root.z / seconds;
  fromOwnFrame(wish, wish, character);
}

/** Asks the step for the clip's move in place of the input's, so that it collides like any other. */
function requestRootMotion({ character, displacement, seconds }: Step, state: MotionState, graph: Graph): void {
  const { root, isLifted } = state;
  const { velocity } = character.state;
  toOwnFrame(displacement, displacement, character);
  displacement.x = root.x;
  displacement.z = root.z;
  if (isLifted) displacement.y = root.y;
  fromOwnFrame(displacement, displacement, character);
  // A roll off a ledge keeps its speed, but one that has ended must not slide on.
  const carried = isPlayingRootMotion(graph, state) ? 1 / seconds : 0;
  toOwnFrame(velocity, velocity, character);
  velocity.x = root.x * carried;
  velocity.z = root.z * carried;
  if (isLifted) velocity.y = root.y * carried;
  fromOwnFrame(velocity, velocity, character);
}

/** Between ticks, `state.root` is the velocity that root motion has left the body with, in its own frame. */
function noteRootVelocity(character: Character, { root, isRooted, isLifted }: MotionState): void {
  zeroRootMotion(root);
  if (!isRooted || isLaunched(character)) return;
  const { x, y, z } = findOwnVelocity(character);
  root.x = x;
  root.y = isLifted ? y : 0;
  root.z = z;
}

/** A knock-back adds to the velocity, so the clip's share of that is taken out. */
function dropRootVelocity(character: Character, { root }: MotionState): void {
  const { velocity } = character.state;
  subtractVec3(velocity, velocity, fromOwnFrame(rootVelocity, copyVec3(rootVelocity, root), character));
}

function press(subject: Subject, name: string): void {
  if (toggleEmote(subject, name)) apply(subject, false);
  else pressButton(subject, name);
}

function listButtons(graph: Graph, buttons: Record<string, string>): [button: string, action: string][] {
  const named = [...graph.stances.values()].flatMap(({ links, cycles }) => [
    ...links.map(({ to }) => to),
    ...cycles.keys(),
  ]);
  for (const [button, action] of Object.entries(buttons)) {
    if (graph.actions.has(action) || named.includes(action)) continue;
    throw refuseName(`createMotion: button "${button}"`, "action", action, graph.actions.keys());
  }
  return Object.entries(buttons);
}

function takeDigest(table: MotionTable, buttons: unknown): string {
  const { clips, stances, defaultStance, actions, walkSpeed, runSpeed, hardLandingHeight } = table;
  return hashJson([clips, stances, defaultStance, actions, walkSpeed, runSpeed, hardLandingHeight, buttons]);
}

export const MOTION_OPTIONS: OptionTable<MotionOptions> = { buttons: { aka: "triggers|bindings" }, name: {} };

/** Makes the feature that shows what a character is doing, as in `features: [createMotion(table)]`. */
export function createMotion<Button extends string = never>(
  table: MotionTable,
  options: MotionOptions<Button> = {},
): Motion<Button> {
  checkNames("createMotion", options, MOTION_OPTIONS);
  const graph = buildGraph(table);
  const buttons = listButtons(graph, options.buttons ?? {});
  const subject = createSubject(graph);
  const buttonActions = buttons.map(([, action]) => action);
  const feature = defineFeature<MotionState, Record<Button, boolean>>({
    name: options.name ?? "motion",
    version: 2,
    // It shows what the moves have decided, and its root motion has the last word.
    priority: -100,
    migrate: migrateState,
    state: createState(graph),
    input: Object.fromEntries(buttons.map(([button]) => [button, false])) as Record<Button, boolean>,
    shared: SHARED,
    start(step: Step, state: MotionState): void {
      openSubject(subject, step.world, step.character, state);
      copyVec3(subject.velocityBefore, step.character.state.velocity);
      const isStunned = step.character.state.stunTime > 0;
      if (isStunned && !step.isRemote) state.stunnedAction = state.actionNumber;
      if (isStunned) state.bufferedAction = null;
      if (state.stunnedAction > 0) cancelActions(subject, buttonActions, state.stunnedAction);
      if (isStunned) dropRootVelocity(step.character, state);
      playTick(subject);
      if (isStunned) state.isRooted = false;
      if (isStunned || isLaunched(step.character)) state.isLifted = false;
      closeSubject(subject);
    },
    steer(step: Step, state: MotionState): void {
      if (!state.isRooted) return;
      readWish(step, state, graph);
      steerByRoot(step, state);
      if (!state.isLifted) return;
      step.gravity = 0;
      step.canJump = false;
    },
    move(step: Step, state: MotionState): void {
      if (!state.isRooted) readWish(step, state, graph);
      else if (!isLaunched(step.character)) requestRootMotion(step, state, graph);
    },
    finish(step: Step<Record<string, unknown>>, state: MotionState): void {
      const isPlacement = step.seconds === 0;
      openSubject(subject, step.world, step.character, state);
      if (!step.isRemote) readPush(subject);
      if (!step.isRemote && !isPlacement) readAirJump(subject);
      if (!isPlacement) measureTravel(subject);
      apply(subject, isPlacement);
      noteRootVelocity(step.character, state);
      state.isRooted = state.isLifted = false;
      startBufferedAction(subject);
      for (let i = 0; i < buttons.length; i++) if (wasPressed(step, buttons[i][0])) press(subject, buttons[i][1]);
      restIfQuiet(subject);
      closeSubject(subject);
    },
    isIdle: (_: Character, state: MotionState): boolean => state.restTick >= 0,
    describe: ({ command, playing, result }: MotionState): Record<string, string> => ({ command, playing, result }),
  });
  return Object.assign(feature, {
    table,
    buttons: Object.fromEntries(buttons),
    digest: takeDigest(table, buttons),
    graph,
    subject,
  });
}

export function isMotion(feature: Feature): feature is Motion {
  return "graph" in feature;
}

/** A character's motion feature, or null if it has none. */
export function findMotion(character: Character): Motion | null {
  checkIsCharacter("findMotion", character);
  return character.features.find(isMotion) ?? null;
}

export function needMotion(caller: string, character: Character): Motion {
  checkIsCharacter(caller, character);
  const motion = character.features.find(isMotion);
  if (motion) return motion;
  throw new RangeError(`${caller}: character ${character.id} has no motion. Spawn it with createMotion's feature.`);
}
