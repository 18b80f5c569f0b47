// Says why a model's clips will not play, and which option mends that.
import type { ModelClip } from "../scene.ts";
import type { Body, Lent } from "./borrow.ts";
import { findUnbound, isStray } from "./names.ts";

function explainNoHumanoid(missing: readonly string[], where = "in the `bones` option"): string {
  if (missing.length === 0) {
    return `it does not stand upright on two legs. If it is a humanoid, name its limbs ${where}`;
  }
  return `no bone was found for ${missing.join(", ")}. If it is a humanoid, name them ${where}`;
}

export function warnOfStrays(
  { scene }: Body,
  clips: readonly ModelClip[],
  remedy = "To fit it, put its whole file, with a humanoid skeleton, in the `clips` option",
): string[] {
  const stray = clips.find((clip) => isStray(scene, clip));
  if (!stray) return [];
  const track = findUnbound(scene, stray);
  return [
    `The clip "${stray.name}" does not fit the model, which has no node for tracks such as "${track}". ${remedy}.`,
  ];
}

export function warnOfLent(body: Body, { clips, missing }: Lent): string[] {
  if (clips.length === 0) {
    return ["A file in the `clips` option has no clips. Pass all that its loader gave, and not only its scene."];
  }
  if (!body.physique)
    return warnOfStrays(body, clips, `The model cannot borrow it, since ${explainNoHumanoid(body.missing)}`);
  if (!missing) return warnOfStrays(body, clips);
  const remedy = "beside the file, as in `clips: [{ ...file, bones }]`";
  return warnOfStrays(body, clips, `Its own file has no humanoid, since ${explainNoHumanoid(missing, remedy)}`);
}

export function warnOfNoBuiltIn(body: Body, hasClips: boolean): string {
  const lack = hasClips ? "cannot take the built-in clips" : "has no clips, and cannot take the built-in ones";
  return `The character ${lack}, so it will move without animation: ${explainNoHumanoid(body.missing)}.`;
}
