// Checks the shape of a motion table, which may have been typed as JSON. The graph checks what its names refer to.
import { checkClip, HUGE } from "../animation/clip.ts";
import {
  type MotionAction,
  type MotionCycle,
  type MotionLink,
  type MotionStance,
  type MotionStride,
  type MotionTable,
  TABLE_VERSION,
} from "../animation/table.ts";
import { checkFlag, show } from "../base/check.ts";
import { checkList, isObject, refuse } from "../base/kinds.ts";
import { checkNames, type OptionTable, readOptions } from "../base/options.ts";

const TABLE: OptionTable<MotionTable> = {
  clips: {},
  stances: {},
  version: {},
  scale: { range: [1 / HUGE, HUGE], hint: "It is the metres in one unit of the model." },
  defaultStance: { aka: "(initial|start)Stance|(default|initial)State" },
  actions: { aka: "montages|oneShots" },
  walkSpeed: {},
  runSpeed: {},
  hardLandingHeight: {},
};

const CLIP = { aka: "animation|clipName" };
const ROOT_MOTION = { check: checkFlag, aka: "(apply|use|enable)RootMotion" };
const UPPER_BODY = { check: checkFlag, aka: "upperBodyOnly|isUpperBody" };

const STANCE: OptionTable<MotionStance> = {
  cycles: { aka: "loops|states" },
  links: { check: checkList, aka: "transitions" },
  defaultCommand: { aka: "default(Cycle|State)" },
};
const STRIDE: OptionTable<MotionStride> = { clip: CLIP, speed: {} };
const CYCLE: OptionTable<MotionCycle> = {
  ...STRIDE,
  backward: { aka: "back|reverse", check: checkStride },
  left: { aka: "strafeLeft", check: checkStride },
  right: { aka: "strafeRight", check: checkStride },
  restricted: { check: checkFlag },
  rootMotion: ROOT_MOTION,
  turnRate: { aka: "turnSpeed" },
};
const LINK: OptionTable<MotionLink> = {
  from: {},
  to: {},
  clip: CLIP,
  when: { aka: "condition" },
  interruptible: { check: checkFlag, aka: "isInterruptible|canInterrupt|hasExitTime" },
  warp: { check: checkFlag, aka: "motionWarping|matchTarget" },
  rootMotion: ROOT_MOTION,
};
const ACTION: OptionTable<MotionAction> = { clip: CLIP, upperBody: UPPER_BODY, rootMotion: ROOT_MOTION };

function checkStride(name: string, stride: unknown): void {
  if (stride) checkNames(name, stride, STRIDE);
}

/** Lists a record whose keys are names of the game's choosing. */
function listNamed<Value>(name: string, record: Record<string, Value>): [string, Value][] {
  return isObject(record) ? Object.entries(record) : refuse(name, "an object", record);
}

function checkStance(where: string, stance: MotionStance): void {
  const { cycles, links = [] } = readOptions(where, stance, STANCE);
  for (const [name, cycle] of listNamed(`${where}: cycles`, cycles))
    readOptions(`${where}, cycle ${show(name)}`, cycle, CYCLE);
  for (const [i, link] of links.entries()) {
    const { to } = readOptions(`${where}, links[${i}]`, link, LINK);
    if (typeof to !== "string") refuse(`${where}, links[${i}]: to`, "a name", to);
  }
}

export function checkTable(table: MotionTable): void {
  const version = table?.version ?? TABLE_VERSION;
  // First, since a newer table may have another shape.
  if (version !== TABLE_VERSION) {
    const remedy = version > TABLE_VERSION ? "Upgrade surefoot." : "Leave it out of a table that you write.";
    throw new RangeError(
      `createMotion: the table has version ${show(version)}, and only ${TABLE_VERSION} is known. ${remedy}`,
    );
  }
  if (!Array.isArray(table?.clips) || Object.keys(table.stances ?? {}).length === 0) {
    throw new TypeError("createMotion: a table needs `clips` and `stances`. guessMotionTable makes one from clips.");
  }
  const { clips, stances, actions = {} } = readOptions("createMotion: the table", table, TABLE);
  for (const clip of clips) checkClip("createMotion", clip);
  for (const [name, stance] of listNamed("createMotion: stances", stances))
    checkStance(`createMotion: stance ${show(name)}`, stance);
  for (const [name, action] of listNamed("createMotion: actions", actions))
    readOptions(`createMotion: action ${show(name)}`, action, ACTION);
}
