// Presses that came too late for their tick. Each runs once and in order, with the aim and the view that it was given with.

import { BUTTONS, type Command, copyAim } from "../wire/command.ts";
import { MAX_LATENESS, MAX_PRESS_GAP } from "../wire/limits.ts";

export interface Press {
  /** Its buttons are those that went down. */
  command: Command;
  /** The tick that it was for, that of the remotes on the player's screen, and that of its newest snapshot. */
  readonly tick: number;
  readonly viewTick: number;
  readonly confirmed: number;
  /** The first tick at which it may run. */
  dueAt: number;
}

/** More than a player can make while one is still in time. */
const MAX_WAITING = 32;

/**
 * Taps of one button that came together keep their distance, or a gun's cooldown would refuse the second, and two jumps
 * would be a double jump. One that was in time only waits its turn, so that the queue empties. `now` is the coming tick.
 */
export function queuePress(presses: Press[], press: Omit<Press, "dueAt">, now: number, tickRate: number): void {
  const former = presses.findLast(({ command }) => command[BUTTONS] & press.command[BUTTONS]);
  const gap = former && press.tick < now ? Math.min(press.tick - former.tick, MAX_PRESS_GAP * tickRate) : 0;
  const dueAt = Math.max(now, (former?.dueAt ?? now) + gap);
  if (presses.length < MAX_WAITING && dueAt - now <= MAX_LATENESS * tickRate) presses.push({ ...press, dueAt });
}

export function findWaitingButtons(presses: readonly Press[]): number {
  let buttons = 0;
  for (let i = 0; i < presses.length; i++) buttons |= presses[i].command[BUTTONS];
  return buttons;
}

/**
 * Takes out the first press that can run at tick `now`, and writes it into the command. Its buttons must not be among
 * those that were `down` in the tick before, or it would be no press.
 */
export function runPress(out: Command, presses: Press[], down: number, now: number): Press | null {
  let blocked = down;
  for (let i = 0; i < presses.length; i++) {
    const { command, dueAt } = presses[i];
    if (dueAt <= now && !(command[BUTTONS] & blocked)) {
      out[BUTTONS] |= command[BUTTONS];
      copyAim(out, command);
      return presses.splice(i, 1)[0];
    }
    blocked |= command[BUTTONS];
  }
  return null;
}
