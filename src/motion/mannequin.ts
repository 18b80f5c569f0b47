import { type GuessedTable, guessMotionTable } from "../animation/index.ts";
import { completeTable, describeBuiltInClip, listBuiltInNames } from "./built-in.ts";
import { createMotion, type Motion } from "./motion.ts";

function createTable(): GuessedTable {
  const names = listBuiltInNames();
  const clips = names.map((name) => describeBuiltInClip(name));
  const roles = { grapple: "swing", wallRun: null, sit: "sit", ride: "ride", dance: "dance" };
  return completeTable(guessMotionTable({ clips }, { roles }), names);
}

/** The feature that plays the built-in clips, on the mannequin or any humanoid. It adds the buttons `input.wave` and `input.dance`. */
export const mannequinMotion: Motion<"wave" | "dance"> = /* @__PURE__ */ createMotion(/* @__PURE__ */ createTable(), {
  name: "mannequin",
  buttons: { wave: "wave", dance: "dance" },
});
