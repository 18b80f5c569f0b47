// Tells a body that the controller holds fast from one that is in a real pit, or merely idle.
import { type Character, restoreWorld, saveWorld, stepWorld, type Vec3, type World } from "surefoot";
import { penetration, type Referee } from "./referee.ts";

/** How far (m) a body must get to count as away. */
export const AWAY = 1;
const HEADINGS = Array.from({ length: 16 }, (_, i) => ({
  x: Math.cos((i * Math.PI) / 8),
  z: Math.sin((i * Math.PI) / 8),
}));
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

function tryLeaving(world: World, bot: Character, heading: { x: number; z: number }, jumps: boolean): boolean {
  const start = { ...bot.state.position };
  Object.assign(bot.input.move, heading);
  for (let tick = 0; tick < TRY_TIME * world.tickRate; tick++) {
    bot.input.jump = jumps && tick % 2 === 1;
    stepWorld(world);
    const { x, y, z } = bot.state.position;
    if (Math.hypot(x - start.x, z - start.z) > AWAY || y < start.y - AWAY) return true;
  }
  return false;
}

/** Whether there is clear space straight up to some height, and then straight out from there. */
function hasWayOut(referee: Referee, { state, settings }: Character): boolean {
  const { x, y, z } = state.position;
  const isClear = (feet: Vec3): boolean => penetration(referee, feet, settings) === 0;
  const reaches = Array.from({ length: Math.round(AWAY / PROBE_STEP) + 2 }, (_, i) => (i + 1) * PROBE_STEP);
  for (const lift of LIFTS) {
    if (!isClear({ x, y: y + lift, z })) return false;
    const isOpen = (heading: { x: number; z: number }): boolean =>
      reaches.every((reach) => isClear({ x: x + heading.x * reach, y: y + lift, z: z + heading.z * reach }));
    if (HEADINGS.some(isOpen)) return true;
  }
  return false;
}
