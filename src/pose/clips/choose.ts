// Chooses the built-in clips that a model needs.
import type { Clip } from "../../animation/clip.ts";
import type { ClipRoles } from "../../animation/guess.ts";
import type { ClipRole } from "../../animation/roles.ts";
import { type BuiltInName, describeBuiltInClip, listBuiltInNames } from "../../motion/built-in.ts";

/** For each role: its built-in clip, and the role whose own clip, if the model has one, makes a better stand-in. */
const LENT: Partial<Record<ClipRole, [clip: BuiltInName, unless?: ClipRole]>> = {
  ready: ["idle"],
  walk: ["walk"],
  run: ["run"],
  walkBackward: ["walkBackward", "walk"],
  walkLeft: ["walkLeft", "walk"],
  walkRight: ["walkRight", "walk"],
  runBackward: ["runBackward", "run"],
  runLeft: ["runLeft", "run"],
  runRight: ["runRight", "run"],
  jump: ["jump"],
  fall: ["fall"],
  land: ["land"],
  mantle: ["mantle"],
  crouch: ["crouchIdle"],
  crouchMove: ["crouchWalk"],
  swim: ["swimIdle"],
  swimMove: ["swim"],
  climb: ["climbIdle", "climbMove"],
  climbMove: ["climb"],
  fly: ["flyIdle"],
  flyMove: ["fly"],
  hang: ["hang"],
  shimmyLeft: ["shimmyLeft", "hang"],
  shimmyRight: ["shimmyRight", "hang"],
  pullUp: ["pullUp"],
  vault: ["vault"],
  wallRunLeft: ["wallRunLeft", "wallRun"],
  wallRunRight: ["wallRunRight", "wallRun"],
  wallJump: ["wallJump"],
  slide: ["slide"],
  glide: ["glide"],
  grapple: ["swing"],
  zip: ["zip"],
  dash: ["dash"],
  sit: ["sit"],
  ride: ["ride"],
  dance: ["dance"],
};

/** It has no role, so every model takes it. */
const KNOCK_BACK: BuiltInName = "knockBack";

export interface Loan {
  names: BuiltInName[];
  roles: Partial<ClipRoles>;
}

/**
 * The clips for the roles that `own` lacks and the user has not `chosen`. A model that cannot even stand or walk takes
 * every action too, and any other those that are `asked` for. A name that is `taken` stays with its clip.
 */
export function chooseForRoles(
  own: ClipRoles,
  chosen: Partial<ClipRoles>,
  taken: readonly string[],
  asked: readonly string[],
): Loan {
  const offers = Object.entries(LENT) as [ClipRole, [BuiltInName, ClipRole?]][];
  const isOpen = (role: ClipRole): boolean => own[role] === null && chosen[role] === undefined;
  const lent = offers.filter(
    ([role, [clip, unless]]) => isOpen(role) && (!unless || isOpen(unless)) && !taken.includes(clip),
  );
  const roles = Object.fromEntries(lent.map(([role, [clip]]) => [role, clip]));
  const isBare = own.ready === null && own.walk === null && own.run === null;
  const isExtra = (name: BuiltInName): boolean => isBare && !offers.some(([, [clip]]) => clip === name);
  const wanted = [...Object.values(roles), ...Object.values(chosen), KNOCK_BACK, ...asked];
  return {
    names: listBuiltInNames().filter((name) => !taken.includes(name) && (wanted.includes(name) || isExtra(name))),
    roles,
  };
}

/** Whether a table's clip is a built-in one, at the size for which it is drawn. */
function isStandardClip(clip: Clip): boolean {
  const name = listBuiltInNames().find((it) => it === clip.name);
  if (!name) return false;
  const { duration, speed } = describeBuiltInClip(name);
  return clip.duration === duration && clip.speed === speed;
}

/** Whether a table walks and runs with the built-in clips, and so was measured from no model. */
export function suitsAnyBody(clips: readonly Clip[]): boolean {
  return clips.some((clip) => clip.speed !== undefined && isStandardClip(clip));
}

/** The built-in clips that a given table plays: those that the model lacks or, if the table suits any body, all. */
export function chooseForTable(clips: readonly Clip[], taken: readonly string[]): BuiltInName[] {
  const isForAll = suitsAnyBody(clips);
  return listBuiltInNames().filter((name) => {
    const clip = clips.find((it) => it.name === name && it.duration === describeBuiltInClip(name).duration);
    return clip && (!taken.includes(name) || (isForAll && isStandardClip(clip)));
  });
}
