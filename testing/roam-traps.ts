// Tells a body that the controller holds fast from one that is in a real pit, or merely idle.

import { type Character, restoreWorld, saveWorld, stepWorld, type Vec3, type World } from "surefoot";
import { penetration, type Referee } from "./referee.ts";
import { advance, dot, findHeading, length } from "./referee-geometry.ts";

/** How far (m) a body must get to count as away. */
export const AWAY = 1;
const HEADINGS = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8);
const TRY_TIME = 1.5;
/** Heights (m) at which the referee looks for a way out. All are well within a jump. */
const LIFTS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const PROBE_STEP = 0.05;

/** Tries walking and jumping in every direction, then puts the world back as it was. */
export function judgeTrap(world: World, bot: Character, referee: Referee): "free" | "pit" | "stuck" {
  const saved = saveWorld(world);
  const getsAway = [false, true].some((jumps) =>
    HEADINGS.some((heading) => {
      const isAway = tryLeaving(world, bot, heading, jumps);
      restoreWorld(world, saved);
      return isAway;
    }),
  );
  if (getsAway) return "free";
  return hasWayOut(referee, bot) ? "stuck" : "pit";
}

function tryLeaving(world: World, bot: Character, heading: number, jumps: boolean): boolean {
  const start = { ...bot.state.position };
  const up = { ...bot.state.up };
  Object.assign(bot.input.move, findHeading(up, heading));
  for (let tick = 0; tick < TRY_TIME * world.tickRate; tick++) {
    bot.input.jump = jumps && tick % 2 === 1;
    stepWorld(world);
    const way = advance(bot.state.position, start, -1);
    if (length(advance(way, up, -dot(way, up))) > AWAY || dot(way, up) < -AWAY) return true;
  }
  return false;
}

/** Whether there is clear space straight up to some height, and then straight out from there. */
function hasWayOut(referee: Referee, { state, settings }: Character): boolean {
  const { position, up } = state;
  const isClear = (feet: Vec3): boolean => penetration(referee, feet, { ...settings, up }) === 0;
  const reaches = Array.from({ length: Math.round(AWAY / PROBE_STEP) + 2 }, (_, i) => (i + 1) * PROBE_STEP);
  for (const lift of LIFTS) {
    const lifted = advance(position, up, lift);
    if (!isClear(lifted)) return false;
    const isOpen = (heading: number): boolean =>
      reaches.every((reach) => isClear(advance(lifted, findHeading(up, heading), reach)));
    if (HEADINGS.some(isOpen)) return true;
  }
  return false;
}
