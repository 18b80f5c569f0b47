// The records of a link that waits for a platform, and of a body that takes one.

import type { Vec3 } from "../../../base/vector.ts";
import type { Pilot } from "../links/pilot.ts";
import type { NavigationLink } from "../mesh.ts";
import type { Stride } from "./hop.ts";

/** A platform that a link takes. */
export interface Carrier {
  /** Its id, which follows from its key. */
  readonly platform: number;
  /** Places on the deck, in its frame, in the order in which they are filled. A door or a bridge has none. */
  readonly seats: readonly Vec3[];
}

/** What a link that waits for a platform holds. Plain data. */
export interface Timing extends Carrier {
  /** Those that a rider changes on to, in turn, each with as many seats. Left out if there are none. */
  readonly transfers?: readonly Carrier[];
  /** Seconds after which the slowest of them all is back where it was. */
  readonly period: number;
  /** Where to wait while others come the opposite way. */
  readonly aside: Vec3;
  /** Whether it takes a jump to get on or off. */
  readonly leaps: boolean;
}

export type TimedLink = NavigationLink & { readonly timed: Timing };

/** What a pilot remembers on a timed link. */
export interface Passage extends Stride {
  /** A crowd sets it in each tick: the body may go, must let another finish a hop, or must also stand aside. */
  turn: "go" | "wait" | "aside";
  /** The world's tick at which it came to the link. */
  since: number;
  /** How many times it has changed platform. */
  transfers: number;
  seat: number;
  /** Seconds that its hop may take. */
  limit: number;
}

export function createPassage(): Passage {
  return { turn: "go", since: 0, transfers: 0, seat: 0, limit: 0, speed: 0, leaps: false };
}

export function isTimed(link: NavigationLink | null): link is TimedLink {
  return link?.timed !== undefined;
}

/** The platform that is taken after so many transfers. */
export function findCarrier({ timed }: TimedLink, transfers: number): Carrier | undefined {
  return transfers === 0 ? timed : timed.transfers?.[transfers - 1];
}

export function isHopping({ phase }: Pilot): boolean {
  return phase === "board" || phase === "alight" || phase === "pass";
}
