import { createQueue, type Queue } from "../animation/queue.ts";
import type { RootMotion } from "../animation/root.ts";
import { createRootMotion } from "../animation/root.ts";
import type { Character } from "../character/character.ts";
import { WALK } from "../character/features/modes.ts";
import { type Graph, type GraphCycle, getStance, READY } from "./graph.ts";
import { renumberState } from "./renumber.ts";

/** What the table made of a request. A refusal changes nothing. */
export type MotionResult = "ok" | "missing" | "notAllowed";

declare module "../index.ts" {
  interface EventTypes {
    /** A playing clip passed a marker, such as "leftFootstep". `direction` is -1 in reverse play. */
    marker: { character: Character; name: string; clip: string; direction: number };
    /** An action played to its end. `number` counts the character's actions. */
    actionDone: { character: Character; name: string; number: number };
    /** A landing, a take-off, a change of mode or a later action cut it short. */
    actionCancelled: { character: Character; name: string; number: number };
    /** A command, stance or action that came from the network or a button was not played. */
    motionRefused: { character: Character; name: string; result: MotionResult };
  }
}

/** What a character means to do, and what it is shown doing. The two are apart, so that intent outlives a fall. */
export interface MotionState {
  /** The stance that it means to be in. */
  stance: string;
  /** The stored command: "ready", "walk" or "run" from its input, or one from `setMotionCommand`. Never "fall". */
  command: string;
  /** It faces a way of its own, and not the way that it moves. */
  isStrafing: boolean;
  /** It is stunned, or has been pushed and does not steer. Its legs then do not stride. */
  isKnockedBack: boolean;
  /** The latest action, until that ends. */
  action: string | null;
  /** Counts actions, so that each plays once however often it is delivered. */
  actionNumber: number;
  /** The latest action plays on the upper body alone. */
  isUpperBodyAction: boolean;

  /** The stance that the table last accepted. */
  playingStance: string;
  /** The command that the table last accepted, which may be "fall". */
  playing: string;
  /** What the table made of the last change. */
  result: MotionResult;

  /** @internal The last stored command that was sound. */
  soundCommand: string;
  /** @internal What was last asked of the table, which is asked again only on a change. */
  asked: string;
  /** @internal */
  askedStance: string;
  /** @internal */
  mode: string;
  /** @internal */
  isSupported: boolean;
  /** @internal Actions up to this number were cut short by a stun, if buttons started them. */
  stunnedAction: number;
  /** @internal Actions up to this number stay on the whole body, since the game asked for that. */
  wholeBodyAction: number;
  /** @internal The action of the last button that was pressed while another had the legs. */
  bufferedAction: string | null;
  /** @internal Counts jumps in the air, which show in no change of contact. */
  airJumps: number;
  /** @internal */
  answeredAirJumps: number;
  /** @internal Root motion has the body. True only within a tick. */
  isRooted: boolean;
  /** @internal It has its height too, in place of gravity. True only within a tick. */
  isLifted: boolean;
  /** @internal The move of that tick, and after it the velocity that this left. */
  readonly root: RootMotion;
  /** @internal Metres per second in the last tick. */
  speed: number;
  /** @internal Seconds left for which a body that has stopped keeps its gait. */
  graceTime: number;
  /** @internal It was knocked back, and has neither stopped nor been steered since. */
  isSkidding: boolean;
  /** @internal Radians from its facing to its travel. */
  heading: number;
  /** @internal Which of the graph's loops is the tail. */
  loop: number;
  /** @internal While it rests, the tick at which the queue's time was last brought up to date. Otherwise -1. */
  restTick: number;
  /** @internal */
  readonly queue: Queue<number>;
  /** @internal The numbers of the actions in the queue, in order. */
  queuedActions: number[];
  /** @internal The highest action number that has been answered. */
  answeredAction: number;
  /** @internal */
  readonly upper: Queue<number>;
  /** @internal The numbers of the actions in `upper`, in order. */
  upperActions: number[];
  /** @internal That of the graph whose numbers the queues hold. */
  fingerprint: number;
}

/** What observers receive. They derive the rest from their own contact and measured speed. */
export const SHARED = [
  "stance",
  "command",
  "isStrafing",
  "action",
  "actionNumber",
  "isUpperBodyAction",
  "stunnedAction",
  "wholeBodyAction",
  "isKnockedBack",
  "airJumps",
];

export function createState(graph: Graph): MotionState {
  const stance = graph.defaultStance;
  const { defaultCommand: command, cycles } = getStance(graph, stance);
  const loop = (cycles.get(command) as GraphCycle).forward;
  const queue = createQueue<number>();
  queue.items = [...graph.loops[loop].nodes];
  queue.time = graph.nodes[queue.items[0]]?.from ?? 0;
  return {
    stance,
    command: READY,
    isStrafing: false,
    isKnockedBack: false,
    action: null,
    actionNumber: 0,
    isUpperBodyAction: false,
    playingStance: stance,
    playing: command,
    result: "ok",
    soundCommand: READY,
    asked: READY,
    askedStance: stance,
    mode: WALK,
    isSupported: false,
    stunnedAction: 0,
    wholeBodyAction: 0,
    bufferedAction: null,
    airJumps: 0,
    answeredAirJumps: 0,
    isRooted: false,
    isLifted: false,
    root: createRootMotion(),
    speed: 0,
    graceTime: 0,
    isSkidding: false,
    heading: 0,
    loop,
    restTick: -1,
    queue,
    queuedActions: [],
    answeredAction: 0,
    upper: createQueue(),
    upperActions: [],
    fingerprint: graph.fingerprint,
  };
}

/** A save from before the table was edited keeps its intent, and starts playing afresh. */
export function adoptState(graph: Graph, state: MotionState): void {
  if (renumberState(graph, state)) return;
  const { stance, command, actionNumber, answeredAction } = state;
  Object.assign(state, createState(graph), { stance, command, actionNumber, answeredAction });
}

/** Version 1 had room for one action on the upper body. */
export function migrateState(state: MotionState, _: number, saved: Readonly<Record<string, unknown>>): void {
  state.upperActions = state.upper.links > 0 ? [saved.upperAction as number] : [];
}
