// Tells from a clip's name what it shows.
import { splitInitialsAndWords } from "../base/words.ts";
import type { Clip } from "./clip.ts";

/** What a clip may show. */
export type ClipRole =
  | "ready"
  | `${"walk" | "run"}${"" | "Backward" | "Left" | "Right"}`
  | "jump"
  | "fall"
  | "land"
  | "hardLand"
  | "mantle"
  | `${"crouch" | "swim" | "climb" | "fly"}${"" | "Move"}`
  | MoveRole;

/** The roles of the parkour moves, and of postures. */
type MoveRole =
  | "hang"
  | `shimmy${"Left" | "Right"}`
  | "pullUp"
  | "vault"
  | `wallRun${"" | "Left" | "Right"}`
  | "wallJump"
  | "slide"
  | "glide"
  | "grapple"
  | "zip"
  | "dash"
  | "sit"
  | "ride"
  | "dance";

const WALK = "walk|walking";
const RUN = "run|running|jog|jogging";
const BACK = "back|backward|backwards|bwd";
const CROUCH = "crouch|crouched|crouching|sneak|sneaking|duck";
const SWIM = "swim|swimming";
const CLIMB = "climb|climbing|ladder";
const FLY = "fly|flying|flight";
const IDLE = "idle|idling";
const JUMP = "jump|jumping";
const LAND = "land|landing";
const MOVE = `${WALK}|fwd|forward|move`;

const HANG = "hang|hanging|freehang|ledgehang";
const SHIMMY = "shimmy|shimmying";
const SLIDE = "slide|sliding";
const SIT = "sit|sitting|seated";
const [LEFT, RIGHT] = ["left|l", "right|r"];

const nameShimmy = (side: string): string[][] => [
  [SHIMMY, side],
  [SHIMMY, side, "ledge"],
  [`${HANG}|ledge`, side],
  [HANG, "ledge", side],
  [CLIMB, side],
];
const nameWallRun = (...side: string[]): string[][] => [
  ["wall", RUN, ...side],
  ["wallrun|wallrunning", ...side],
];

const MOVE_NAMES: Record<MoveRole, string[][]> = {
  hang: [[`${HANG}|ledge`, IDLE], [HANG, "ledge", IDLE], [HANG], ["ledge", `${HANG}|grab|hold`], ["ledgegrab"]],
  shimmyLeft: nameShimmy(LEFT),
  shimmyRight: nameShimmy(RIGHT),
  pullUp: [
    ["pull", "up"],
    ["pullup"],
    ["ledge", `pull|${CLIMB}`, "up"],
    [HANG, `${CLIMB}|crouch|stand`],
    [CLIMB, "ledge"],
  ],
  vault: [["vault|vaulting|hurdle"], ["vault|vaulting", `${RUN}|${JUMP}`], [JUMP, "over"]],
  wallRun: nameWallRun(),
  wallRunLeft: nameWallRun(LEFT),
  wallRunRight: nameWallRun(RIGHT),
  wallJump: [["wall", `${JUMP}|kick`], ["walljump|wallkick"], ["wall", RUN, JUMP]],
  slide: [[SLIDE, RUN], [SLIDE], [SLIDE, CROUCH]],
  glide: [["glide|gliding|glider|paraglide|paragliding|parachute|parachuting"]],
  grapple: [["rope|grapple|grappling|web", "swing|swinging"], ["grapple|grappling|swinging"]],
  zip: [["zip|zipline|ziplining"]],
  dash: [["dash|dashing"], ["dodge", "forward|fwd"]],
  sit: [[SIT, IDLE], [SIT]],
  ride: [["ride|riding|horseback|mounted", IDLE], ["ride|riding|horseback"]],
  dance: [["dance|dancing"]],
};

/** A clip with one of these in its name shows a move, as "Wall Run Left" and "Hanging Idle" do, and never a plain gait. */
const OFF_THE_GROUND = new RegExp(`^(wall|rope|zip|zipline|${HANG}|${SHIMMY})$`);
const ON_FOOT = /^(ready|walk|run|jump|crouch)/;

/** Words that make a clip something else, for one role alone. */
const UNLIKE: Partial<Record<ClipRole, RegExp>> = {
  hang: /^([lr]|glider?|gliding|rope|zip|zipline|drop|hop|shimmy)$/,
  wallRun: /^[lr]$/,
  slide: /^(wall|zip|zipline|rope|enter|exit|tackle)$/,
  dash: /^([lr]|sword|slash)$/,
  sit: /^(floor|ground|enter|exit|stand|horse|ride|riding)$/,
};

/** For each role, the names that it may go by, best first. A name has one word from each of its groups. */
const NAMES: Record<ClipRole, string[][]> = {
  ready: [[IDLE], ["stand|standing|breathing|ready|survey"]],
  walk: [[WALK]],
  run: [[RUN], ["sprint|sprinting"]],
  walkBackward: [[WALK, BACK]],
  walkLeft: [[WALK, "left"]],
  walkRight: [[WALK, "right"]],
  runBackward: [[RUN, BACK]],
  runLeft: [
    [RUN, "left"],
    ["strafe", "left"],
  ],
  runRight: [
    [RUN, "right"],
    ["strafe", "right"],
  ],
  jump: [[JUMP, "start|up|begin|takeoff"], [JUMP], [JUMP, `${RUN}|${WALK}`], [JUMP, IDLE]],
  fall: [["fall|falling", IDLE], ["fall|falling|airborne"], [JUMP, `loop|air|${IDLE}`]],
  land: [[JUMP, `${LAND}|end`], ["fall|falling", LAND], [LAND]],
  hardLand: [[LAND, "hard|heavy"]],
  crouch: [[CROUCH, IDLE], ["crouch|crouched|crouching|duck"]],
  crouchMove: [[CROUCH, MOVE], ["sneak|sneaking"]],
  swim: [[SWIM, IDLE], ["tread|treading"]],
  swimMove: [[SWIM]],
  climb: [[CLIMB, IDLE]],
  climbMove: [[CLIMB]],
  mantle: [["mantle|mantling|vault"], [CLIMB, "ledge"]],
  fly: [[FLY, IDLE], ["hover|hovering|float|floating"]],
  flyMove: [[FLY]],
  ...MOVE_NAMES,
};

export const ROLES = Object.keys(NAMES) as ClipRole[];
export const MOVE_ROLES = Object.keys(MOVE_NAMES) as ClipRole[];
/** A guess leaves these empty. Most packs have such clips, and casting them would renumber the tables that saves rely on. */
export const POSTURES: readonly ClipRole[] = ["sit", "ride", "dance"];

/** For a set of strides that are named for their direction alone, as "guard_left" is. */
const DIRECTIONS: Partial<Record<ClipRole, string[][]>> = {
  run: [["forward|forwards|fwd"]],
  runBackward: [[BACK]],
  runLeft: [["left"]],
  runRight: [["right"]],
};

/** Words that say nothing of what a clip shows. */
const FILLER = /^(loop|cycle|fwd|forward|anim|animation|action|armature|mixamo|com|in|place|strafe|standard|[a-z])$/;
/** Words that make a clip something else, unless the role asks for them. */
const TELLING = new RegExp(
  `^(${[BACK, CROUCH, SWIM, CLIMB, FLY, JUMP, LAND, IDLE, WALK, RUN].join("|")}|left|right|fall|falling|start|stop|` +
    "end|turn|up|down|sit|sitting|lie|death|die|dying|dead|hit|attack|kick|shoot|roll|slide|hard|ledge|pose)$",
);

/** How many needless words a name has, or Infinity if it does not fit. */
function judgeName(words: string[], groups: string[][]): number {
  if (!groups.every((group) => words.some((word) => group.includes(word)))) return Infinity;
  const others = words.filter((word) => !groups.some((group) => group.includes(word)) && !FILLER.test(word));
  return others.some((word) => TELLING.test(word)) ? Infinity : others.length;
}

/** The clip whose name fits most plainly. Ties go to the first name in order, as "Walk_A" before "Walk_B". */
function findNamed(names: string[][], clips: readonly Clip[]): Clip | undefined {
  const named = clips
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((clip) => ({ clip, words: splitInitialsAndWords(clip.name) }));
  for (const name of names) {
    const groups = name.map((group) => group.split("|"));
    const faults = named.map(({ words }) => judgeName(words, groups));
    const fewest = faults.reduce((least, count) => Math.min(least, count), Infinity);
    if (fewest < Infinity) return named[faults.indexOf(fewest)].clip;
  }
  return undefined;
}

export function findClipFor(role: ClipRole, all: readonly Clip[]): Clip | undefined {
  const unlike = ON_FOOT.test(role) ? OFF_THE_GROUND : UNLIKE[role];
  const clips = all.filter(({ name }) => !splitInitialsAndWords(name).some((word) => unlike?.test(word)));
  if (role === "jump") {
    // A jump that loops is the fall.
    const fall = findNamed(NAMES.fall, clips);
    return findNamed(
      NAMES.jump,
      clips.filter((clip) => clip !== fall && !/loop/i.test(clip.name)),
    );
  }
  const named = findNamed(NAMES[role], clips);
  const direction = DIRECTIONS[role];
  if (named || !direction || findNamed([...NAMES.walk, ...NAMES.run], clips)) return named;
  return findNamed(
    direction,
    clips.filter(({ speed }) => speed),
  );
}
