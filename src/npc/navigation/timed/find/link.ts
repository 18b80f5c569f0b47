// What every kind of timed link is made with.

import type { Stride } from "../hop.ts";
import type { TimedLink } from "../passage.ts";
import type { Site } from "../timetable.ts";

/** The shares of full speed that are tried first, so that slow characters can use the link too. */
const GENTLE_SPEEDS = [0.3, 0.6];

/** From the gentlest to the boldest. */
export function listStrides({ profile: { settings } }: Site, mayLeap: boolean): Stride[] {
  const { speed, jumpSpeed } = settings;
  return [
    ...GENTLE_SPEEDS.map((share) => ({ speed: share * speed, leaps: false })),
    { speed, leaps: false },
    ...(mayLeap && jumpSpeed > 0 ? [{ speed, leaps: true }] : []),
  ];
}

export function createLink(link: Omit<TimedLink, "runUp" | "rungs" | "facing">): TimedLink {
  return { ...link, seconds: Math.round(link.seconds * 100) / 100, runUp: 0, rungs: null, facing: null };
}
