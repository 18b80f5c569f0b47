import { show } from "../../base/check.ts";
import type { OptionTable } from "../../base/options.ts";
import { UP } from "../../base/up.ts";
import { type Vec3, vec3 } from "../../base/vector.ts";
import type { Character, Support } from "../character.ts";
import { checkIsCharacter } from "../check-character.ts";
import type { Stage } from "../stage.ts";
import type { Handhold } from "./handhold.ts";
import type { Crawl, LinkOffer } from "./links.ts";
import type { ModeTraits } from "./modes.ts";
import type { Timing } from "./timing.ts";

/** One character's tick in progress, in world space. The record is reused, so keep no reference to it. */
export interface Step<Input = object, Settings = object> {
  /** For queries and events. */
  readonly world: Stage;
  /** Whose tick it is. */
  readonly character: Character<Input, Settings>;
  /** The number of the tick being run. After a correction online, the same one is run again. */
  readonly tick: number;
  /** The length of the tick. It is 0 for a spawn or teleport, which runs `finish` alone. */
  readonly seconds: number;
  /** `state.support` as the tick began. */
  readonly supportBefore: Support;
  /** The character's own up, of length 1. Measure heights along it. */
  readonly up: Readonly<Vec3>;
  /** Set it in `start` to turn the body's up that way, for this tick. Zero leaves that to gravity. */
  readonly wantedUp: Vec3;
  /** Another machine moves this character, so it has no input, and only `start` and `finish` run. */
  readonly isRemote: boolean;
  /** The velocity that the input asks for, in metres per second. What is along `up` counts only while `flies`. */
  readonly wish: Vec3;
  /** How fast the velocity approaches `wish`, in metres per second squared. 0 leaves the velocity alone. */
  acceleration: number;
  /** Metres per second squared, downward. */
  gravity: number;
  /** Steers in three dimensions, brakes with no input, and does not stick to the ground when rising. */
  flies: boolean;
  /** One-way floors do not hold it up in this tick. */
  passesOneWay: boolean;
  /** A press of jump, perhaps buffered, is waiting. Clear it to use the press up. */
  wantsJump: boolean;
  /** It is on the ground or within its coyote time. With `wantsJump`, it jumps after `steer`. */
  canJump: boolean;
  /** Upward metres per second of that jump. */
  jumpSpeed: number;
  /** The direction to turn towards, about `up`. Zero keeps the facing. */
  readonly facing: Vec3;
  /** The metres to move, known from the `move` phase on. The move collides like any other. */
  readonly displacement: Vec3;
  /** @internal The buttons that went down on this tick, a bit each. */
  readonly pressed: number;
  /** @internal The phase that is running, or that ran last. */
  phase: Phase;
  /** @internal A feature has called `holdOn` in this tick. */
  holdsOn: boolean;
  /** @internal A feature has called `takeJump` in this `steer`. */
  isJumpTaken: boolean;
  /** @internal The mode as the features began the tick. */
  modeBefore?: string;
}

/** Where a feature's button is on each device, unless the game binds it itself. */
export interface ButtonBinding {
  /** A `KeyboardEvent.code`. */
  readonly key?: string;
  /** A place in the standard gamepad layout. */
  readonly padButton?: number;
  /** The text of its button on a touch screen. Default: its name. With "", it has none. */
  readonly label?: string;
}

/**
 * What can wake an idle feature: one of its own `buttons` is held, `jump` is held or a press of it is waiting, the body
 * is in the `air` or on a face too steep to stand on, or a `wall` or ceiling stopped its last move.
 */
export type Cue = "buttons" | "jump" | "air" | "wall";

/**
 * A mode, ability or animation that characters opt into. Whatever it must remember belongs in `state`, which is
 * saved, hashed and predicted with the character.
 */
export interface FeatureDefinition<
  State extends object = object,
  Input extends object = object,
  Settings extends object = object,
> {
  /** Unique within a world. */
  readonly name: string;
  /** Raise it when the meaning of `state` changes. */
  readonly version: number;
  /**
   * Features run from the highest down, however they are listed. The default is the highest in the traits of its
   * `modes`. With neither, it runs after the features that are listed before it.
   */
  readonly priority?: number;
  /** First values, which also give the layout: numbers, booleans, text or null, number lists, and records of those. */
  readonly state?: State;
  /** Added to `character.input`: booleans are buttons, and numbers are axes. */
  readonly input?: Input;
  /** For its buttons, what `createControls` binds them to. */
  readonly bindings?: Readonly<Record<string, ButtonBinding>>;
  /** Defaults added to `character.settings`: numbers and booleans. */
  readonly settings?: Settings;
  /**
   * The least and most of a numeric setting, or of an axis of `input`. A setting outside its range, by default 0 to a
   * million, is refused. An axis is clamped before each tick, so that no client can cheat with it.
   */
  readonly ranges?: Readonly<Record<string, readonly [low: number, high: number] | undefined>>;
  /** For each setting, what else people call it. Such a name is refused with the right one, where it would be ignored. */
  readonly aka?: Readonly<Record<string, readonly string[] | undefined>>;
  /** The values that it gives `state.mode`: a list of names, or each name with the traits of that mode. */
  readonly modes?: readonly string[] | Readonly<Record<string, Partial<ModeTraits>>>;
  /** Runs first, before platforms carry the body. The only phase that may change `state.height`. */
  start?(step: Step<Input, Settings>, state: State): void;
  /** Runs before input becomes velocity. Change the step's wish, acceleration, gravity or jump, or the velocity. */
  steer?(step: Step<Input, Settings>, state: State): void;
  /** Runs just before the body moves. Change the step's displacement. */
  move?(step: Step<Input, Settings>, state: State): void;
  /** Runs after the commit, when support and hits are known. */
  finish?(step: Step<Input, Settings>, state: State): void;
  /** Runs as `removeFeature` takes it away. Undo here what would otherwise last, such as a lowered `state.height`. */
  remove?(character: Character<Input, Settings>, state: State): void;
  /** True if the phases would change nothing while the body stands with no input. Only then can its tick be skipped. */
  isIdle?(character: Character<Input, Settings>, state: State): boolean;
  /** All that gives it work while `isIdle` is true. Its phases are then skipped until one of these holds. */
  readonly wakesOn?: readonly Cue[];
  /** The keys of `state` that other players receive online. They run only `start` and `finish` for a remote body. */
  readonly shared?: readonly string[];
  /**
   * For animation: fills in the ledge, wall or rope that it has hold of, or returns false for none. It is asked in its
   * own modes and in "walk", and of remote bodies too, so it may read only what is `shared`.
   */
  findHandhold?(out: Handhold, state: State, character: Character<Input, Settings>): boolean;
  /** For animation: the cycle to show in its modes, or null for that of the mode's name. It may read only what is `shared`. */
  findCycle?(state: State, character: Character<Input, Settings>): string | null;
  /**
   * For animation: how long its move over an edge takes, or null if it is making none. A clip is warped to fit that. It
   * is asked in its own modes, and of remote bodies too, so it may read only what is `shared`.
   */
  findTiming?(state: State): Readonly<Timing> | null;
  /** For navigation: the moves that paths may use. */
  readonly links?: readonly LinkOffer<State, Input, Settings>[];
  /** For navigation: how it lowers the body for a crawl space. */
  readonly crawl?: Crawl<Settings>;
  /** A few readable facts about `state`, for the contact probe. */
  describe?(state: State): Record<string, string | number | boolean | null>;
  /**
   * Brings state that an older `version` saved up to date. In `state`, fields that are new or of another type have
   * their first values. `saved` is the state as that version had it.
   */
  migrate?(state: State, savedVersion: number, saved: Readonly<Record<string, unknown>>): void;
}

/** What `defineFeature` makes of a definition. */
export interface Feature<State extends object = object, Input extends object = object, Settings extends object = object>
  extends FeatureDefinition<State, Input, Settings> {
  /** The names of its modes. */
  readonly modes: readonly string[];
  /** @internal Its modes, in order, each with all its traits. */
  readonly traits: ReadonlyMap<string, ModeTraits>;
  /**
   * @internal Of the table that it plays, if it plays one, so that two machines can compare theirs. The `shared` fields
   * of such a feature are requests to that table, which it screens and clears on a remote body as it does on the host.
   */
  readonly digest?: string;
  /** @internal How well it can stand in for a saved feature of another name, where that is missing. 0 is not at all. */
  resemblance?(savedName: string): number;
  /** @internal Fits a character with all its features. It hangs here so that a game with none does not bundle it. */
  equip(caller: string, character: Character, world: Stage | undefined): void;
  /** @internal The table of a character's own settings and those of all its features. It hangs here likewise. */
  listSettings(features: readonly Feature[]): OptionTable;
}

export type Phase = "start" | "steer" | "move" | "finish";

export type RunPhase = (step: Step) => void;

/** Puts something round a phase of a character's features. */
export type PhaseWrapper = (run: RunPhase, phase: Phase) => RunPhase;

/** All of one character's features, as the step sees them. Each phase runs theirs in order. */
export interface FeatureRunner extends Record<Phase, RunPhase> {
  /** Runs `steer`. If the features send the body up it takes off, and if they hold it up its fall is broken. */
  amendSteering(step: Step, runner: FeatureRunner): void;
  /** Runs `move`. If the features lift the body, it lets go of the ground. */
  amendMove(step: Step, runner: FeatureRunner): void;
  /** The features' buttons that are held, a bit each from bit 1. */
  readButtons(): number;
  /** Brings the features' axes within their ranges. */
  clampAxes(): void;
  isIdle(): boolean;
  /** Notes that game code has been given a feature's state, which it may change between ticks. */
  expose(own: object): void;
  /** Undoes the spawning of a character, if one of its features throws then. */
  abandon(world: Stage, character: Character): void;
  /** The error for a function that a feature may not call. */
  refuseCall(caller: string): never;
  /** Throws if game code has written an axis, a mode or a field of state that cannot be used. */
  check(caller: string): void;
}

/** The step as the core sees it: features may not write all that it does. */
export type OpenStep = { -readonly [Key in keyof Step]: Step[Key] };

/** Each world has one, which `openStep` points at each character in turn. */
export function createStep(): OpenStep {
  return {
    world: null as unknown as Stage,
    character: null as unknown as Character,
    tick: 0,
    seconds: 0,
    supportBefore: "air",
    up: UP,
    wantedUp: vec3(),
    isRemote: false,
    wish: vec3(),
    acceleration: 0,
    gravity: 0,
    flies: false,
    passesOneWay: false,
    wantsJump: false,
    canJump: false,
    jumpSpeed: 0,
    facing: vec3(),
    displacement: vec3(),
    pressed: 0,
    phase: "start",
    holdsOn: false,
    isJumpTaken: false,
  };
}

/** Points the world's step at a character, with no time passing and nothing pressed. */
export function openStep(stage: Stage, character: Character): OpenStep {
  const { step } = stage;
  step.world = stage;
  step.character = character;
  step.tick = stage.scene.tick;
  step.seconds = 0;
  step.supportBefore = character.state.support;
  step.up = character.state.up;
  step.isRemote = false;
  step.pressed = 0;
  step.holdsOn = false;
  return step;
}

/** Lets go of the character that was stepped last, so that the world keeps no removed one alive. */
export function closeStep({ step }: Stage): void {
  step.character = null as unknown as Character;
}

/** A character's own copy of a feature's state. */
export function getFeatureState<State extends object>(
  character: Character,
  feature: Pick<Feature<State>, "name" | "state">,
): State {
  const state = character?.state?.features?.[feature.name];
  if (state) {
    character.runner?.expose(state);
    return state as State;
  }
  checkIsCharacter("getFeatureState", character);
  throw new RangeError(
    `getFeatureState: character ${character.id} has no feature ${show(feature.name)}. ` +
      "List it in `features` when spawning, or call addFeature.",
  );
}

/** Whether a button of `input` went down on this tick. */
export function wasPressed<Input>(step: Step<Input, object>, button: "jump" | (keyof Input & string)): boolean {
  const { buttons } = step.character;
  const bit = buttons.indexOf(button);
  if (bit >= 0) return (step.pressed & (1 << bit)) !== 0;
  throw new RangeError(
    `wasPressed: there is no button ${show(button)}, only ${buttons.join(", ")}. Declare it in \`input\`.`,
  );
}
