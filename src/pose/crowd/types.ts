// A crowd on screen, in no renderer's terms.

import type { Character, World } from "../../index.ts";
import type { Animator, PoseSettings } from "../animator.ts";
import type { Figure } from "../figure.ts";
import type { Stride } from "../playback.ts";
import type { BakedClips } from "./bake.ts";
import type { DrawList, Viewpoint } from "./culling.ts";
import type { CrowdSettings } from "./options.ts";
import type { Table } from "./table.ts";

/** Posed in every frame. */
export const NEAR = 0;
/** Posed less often. */
export const MIDDLE = 1;
/** Instanced, or if it cannot be, posed seldom and from its clips alone. */
export const FAR = 2;

/** What a crowd needs of an adapter's ordinary view. */
export interface CrowdView extends PoseSettings {
  animator: Animator;
}

/** All who are drawn with one model. */
export interface Troop {
  readonly figure: Figure;
  /** Null if the model cannot be instanced. */
  readonly baked: BakedClips | null;
  readonly list: DrawList;
}

/** One character of a crowd. What changes in every frame is in the crowd's arrays, at its slot. */
export interface Member<View extends CrowdView = CrowdView> extends Stride {
  readonly character: Character;
  readonly troop: Troop;
  readonly slot: number;
  /** The level of detail that it has, or is on its way to. */
  level: number;
  /** Its own bones, or null while it is an instance. */
  view: View | null;
  /** An adapter sets this while an instance could not show all that its view does. */
  keepsView: boolean;
  /** It has yet to be drawn. */
  isNew: boolean;
  /** The camera sees it. */
  isSeen: boolean;
  /** Its range in whole metres, from 1. V8 would keep a fraction elsewhere in memory. */
  range: number;
  /** It is likely to go on as it is going. */
  isSteady: boolean;
  /** How much of its view's feet, lean, look and holds is shown, from 0 to 1. */
  detail: number;
  /** Seconds since its view was posed. */
  waited: number;
}

/** What a renderer does for a crowd. */
export interface CrowdAdapter<View extends CrowdView> {
  /** Null for a character that is not to be drawn, yet. */
  findTroop(character: Character): Troop | null;
  /** A character has joined the crowd, or is leaving it along with any view. */
  add(member: Member<View>): void;
  remove(member: Member<View>): void;
  /** Gives it bones of its own, in the scene. */
  openView(member: Member<View>): View;
  /** Takes them out of the scene, or sets `keepsView` instead. */
  closeView(member: Member<View>, view: View): void;
  /** Works out a view's pose. */
  animate(view: View, seconds: number): void;
  /** Moves it to `animator.frame.drawn`, and copies that pose to its nodes. */
  show(view: View): void;
  /** Moves it alone, in a frame in which it is not posed. */
  move(view: View): void;
}

export interface DrawnCrowd<View extends CrowdView = CrowdView> {
  readonly world: World;
  readonly adapter: CrowdAdapter<View>;
  readonly settings: Readonly<CrowdSettings & Pick<PoseSettings, "fadeTime">>;
  /** The adapter aims it before each update. */
  readonly viewpoint: Viewpoint;
  readonly members: Map<Character, Member<View>>;
  readonly roster: Member<View>[];
  /** The world's characters at the last update, and those of them that had no model. */
  readonly known: Character[];
  readonly undrawn: Character[];
  readonly freeSlots: number[];
  /** What the shader reads of each member. */
  readonly instances: Table;
  /** Three numbers for each member, in metres per second. */
  velocities: Float32Array<ArrayBuffer>;
  /** Where each member is in its clips, and in those that it is fading from. */
  playheads: Float32Array<ArrayBuffer>;
  fades: Float32Array<ArrayBuffer>;
  /** The members that are close enough for a view, the closest first, and the square of each one's range. */
  readonly closest: Member<View>[];
  readonly ranges: number[];
  closestCount: number;
  /** The range that takes in the closest few hundred, and how many it has taken in so far in this frame. */
  closeRange: number;
  closeCount: number;
  /** Room for the members that have a view, or may be given one. */
  readonly viewed: Member<View>[];
  /** Counts updates. */
  frame: number;
  /** The length of this frame, and the seconds that the world advanced in it. Clips keep the world's time. */
  seconds: number;
  worldSeconds: number;
  worldTime: number;
  /** False gives every member a view, for a renderer that cannot run the shader. */
  canInstance: boolean;
  /** It is in a left-handed scene, where each is posed in the mirror image of its world and drawn mirrored back. */
  isMirrored: boolean;
}
