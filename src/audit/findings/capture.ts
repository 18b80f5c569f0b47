import { stepWorld } from "../../index.ts";
import { saveCapture, startRecording, stopRecording } from "../../replay/index.ts";
import type { Bot } from "../bots/bot.ts";
import { finishMove, type Move, startMove } from "../bots/move.ts";

const MAX_FALL_SECONDS = 5;

/** Plays a move again, and gives its capture. A fall goes on until the world says that the bot is out. */
export function recordMove(bot: Bot, move: Move): string {
  const { world, character } = bot;
  startMove(bot, move);
  const recorder = startRecording(world, { seconds: Infinity });
  const fell = finishMove(bot, move).end === "fell";
  for (let tick = 0; fell && !character.state.hasFallenOut && tick < MAX_FALL_SECONDS * world.tickRate; tick++) {
    stepWorld(world);
  }
  stopRecording(recorder);
  return saveCapture(recorder, { maxTriangles: 0 });
}
