// Checks the shape of a motion table, which may have been typed as JSON. The graph checks what its names refer to.
import { checkClip, HUGE } from "../animation/clip.ts";
import { type MotionStance, type MotionTable, TABLE_VERSION } from "../animation/table.ts";
import { checkOptions, checkRange, show } from "../base/check.ts";

/** The fields of each kind of record, by which a misspelt one is known. */
const FIELDS = {
  table: [
    "version",
    "scale",
    "clips",
    "stances",
    "defaultStance",
    "actions",
    "walkSpeed",
    "runSpeed",
    "hardLandingHeight",
  ],
  stance: ["defaultCommand", "cycles", "links"],
  cycle: ["clip", "speed", "backward", "left", "right", "restricted", "rootMotion", "turnRate"],
  link: ["from", "to", "clip", "when", "interruptible", "rootMotion"],
  action: ["clip", "upperBody", "rootMotion"],
};
const FLAGS = ["restricted", "rootMotion", "interruptible", "upperBody"];

function checkRecord(where: string, value: unknown, fields: readonly string[] = []): void {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    const example = fields.includes("clip") ? ' such as { clip: "Walk" }' : "";
    throw new TypeError(`${where} must be an object${example}, got ${show(value)}.`);
  }
  checkOptions(where, value, fields);
  for (const [name, flag] of Object.entries(value)) {
    if (!FLAGS.includes(name) || !fields.includes(name) || flag === undefined || typeof flag === "boolean") continue;
    throw new TypeError(`${where}: ${name} must be true or false, got ${show(flag)}.`);
  }
}

function checkStance(where: string, stance: MotionStance): void {
  checkRecord(where, stance, FIELDS.stance);
  const { cycles, links = [] } = stance;
  checkRecord(`${where}: cycles`, cycles);
  for (const [name, cycle] of Object.entries(cycles)) checkRecord(`${where}, cycle ${show(name)}`, cycle, FIELDS.cycle);
  if (!Array.isArray(links)) throw new TypeError(`${where}: links must be a list, got ${show(links)}.`);
  for (const [i, link] of links.entries()) {
    checkRecord(`${where}, links[${i}]`, link, FIELDS.link);
    if (typeof link.to !== "string")
      throw new TypeError(`${where}, links[${i}]: to must be a name, got ${show(link.to)}.`);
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
  const { scale = 1, clips, stances, actions = {} } = table;
  checkRecord("createMotion: the table", table, FIELDS.table);
  checkRange("createMotion: scale", scale, 1 / HUGE, HUGE, "It is the metres in one unit of the model.");
  for (const clip of clips) checkClip("createMotion", clip);
  checkRecord("createMotion: stances", stances);
  for (const [name, stance] of Object.entries(stances)) checkStance(`createMotion: stance ${show(name)}`, stance);
  checkRecord("createMotion: actions", actions);
  for (const [name, it] of Object.entries(actions))
    checkRecord(`createMotion: action ${show(name)}`, it, FIELDS.action);
}
