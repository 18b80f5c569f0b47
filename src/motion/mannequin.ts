// The timing of the mannequin that `surefoot/three` draws. It stands apart from the model, so that a server can run it.
import { LEFT_FOOTSTEP, RIGHT_FOOTSTEP } from "../animation/clip.ts";
import { type Clip, type GuessedTable, guessMotionTable } from "../animation/index.ts";
import { createMotion, type Motion } from "./motion.ts";

/** Seconds, and for a gait the metres per second that it is drawn for. */
export const TIMING = {
  idle: { duration: 3.2 },
  walk: { duration: 0.9, speed: 1.5 },
  run: { duration: 0.66, speed: 5 },
  jump: { duration: 0.35 },
  fall: { duration: 0.9 },
  land: { duration: 0.6 },
  crouchIdle: { duration: 3.2 },
  crouchWalk: { duration: 0.74, speed: 1.8 },
  swimIdle: { duration: 1.8 },
  swim: { duration: 1.3 },
  climbIdle: { duration: 3.2 },
  climb: { duration: 0.8, speed: 1.3 },
  mantle: { duration: 0.5 },
  wave: { duration: 1.6 },
};

function toClip([name, timing]: [string, { duration: number; speed?: number }]): Clip {
  const markers = [
    { name: LEFT_FOOTSTEP, time: 0 },
    { name: RIGHT_FOOTSTEP, time: timing.duration / 2 },
  ];
  return { name, ...timing, ...(timing.speed && { markers }) };
}

function createTable(): GuessedTable {
  const table = guessMotionTable({ clips: Object.entries(TIMING).map(toClip) });
  // Unlike a file's, this climb has a known speed, so its feet can keep to the rungs.
  for (const { cycles } of Object.values(table.stances)) cycles.climbMove = { clip: "climb" };
  return { ...table, actions: { wave: { clip: "wave", upperBody: true } } };
}

/** The feature that animates mannequins of every colour. It adds the button `input.wave`. */
export const mannequinMotion: Motion<"wave"> = /* @__PURE__ */ createMotion(/* @__PURE__ */ createTable(), {
  name: "mannequin",
  buttons: { wave: "wave" },
});
