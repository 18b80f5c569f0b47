// What a feature tells navigation, so that paths can use its move without knowing it by name.

import type { CharacterSettings } from "../settings.ts";

/** How much further than a running jump a move may go. It only chooses what to try, so err on the high side. */
export interface LinkReach {
  /** Metres higher. Default 0. */
  readonly up?: number;
  /** Metres further on the level. Default 0. */
  readonly across?: number;
  /** Metres further for each metre that it comes down. Default 0. */
  readonly glideRatio?: number;
}

/** How far a character has got over a link. The record is reused, so keep no reference to it. */
export interface LinkProgress {
  /** Metres to the link's end, on the level. */
  readonly gap: number;
  /** Metres by which the end is higher than the feet. */
  readonly rise: number;
  /** Whether it is off the ground and not rising. */
  readonly isFalling: boolean;
  /** Whether it is in one of the feature's own modes. */
  readonly isInMode: boolean;
}

/** A move that paths may use. A bake tries it where a jump fails, and keeps the links on which it works. */
export interface LinkOffer<State = object, Input = object, Settings = object> {
  /** The `kind` of its links. */
  readonly kind: string;
  /** What it needs beside or over it, which the run then heads for. Default neither. */
  readonly along?: "wall" | "cable";
  /** What it adds to a jump, where gravity is so many metres per second squared. Default nothing. */
  findReach?(settings: Readonly<CharacterSettings & Settings>, gravity: number): LinkReach;
  /** Presses its buttons, on each tick of a running jump at the link's end. They are let go in between. */
  press?(input: Input & { jump: boolean }, progress: LinkProgress, state: Readonly<State>): void;
}

/** How a feature lowers the body, so that paths can go through crawl spaces. */
export interface Crawl<Settings = object> {
  /** The button of its `input` to hold. */
  readonly button: string;
  /** Metres that the body is then tall. */
  findHeight(settings: Readonly<CharacterSettings & Settings>): number;
}
