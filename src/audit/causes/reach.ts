// How high the character gets, so that a cause or a remedy is true of this character and not only of a plain one.

import { ledgeHang } from "../../features/index.ts";
import { listMoves, readReach } from "../../npc/navigation/links/moves.ts";
import type { Bot } from "../bots/bot.ts";

/** Metres up to the highest ledge that a jump and the moves that follow it get on to. */
export function measureClimb({ character: { features }, settings, world, jumpHeight }: Bot): number {
  const gravity = world.gravity * settings.gravityScale;
  const rises = listMoves(features).map((move) => readReach(move, settings, gravity).up);
  // Both take hold of the same edge, and a hang does from further below.
  const pull: number = features.includes(ledgeHang) ? 0 : (Reflect.get(settings, "mantleHeight") ?? 0);
  return Math.max(
    rises.reduce((sum, rise) => sum + rise, jumpHeight + pull),
    settings.stepHeight,
  );
}
