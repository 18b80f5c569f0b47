// Makes a model's motion, under a name by which saves find it again.
import type { GuessedTable, MotionTable } from "../../animation/index.ts";
import { type ClipRole, MOVE_ROLES } from "../../animation/roles.ts";
import type { MotionStride } from "../../animation/table.ts";
import { hashJson } from "../../motion/graph.ts";
import { createMotion, type Motion, type MotionOptions } from "../../motion/index.ts";

/** A world takes one feature of each name, so a file that is prepared twice must give the same one. */
const motions = new Map<string, WeakRef<Motion<string>>>();

/** How many of its clips a motion's name tells it by. Adding a clip to the file can displace only one. */
const TELLING_CLIPS = 3;
const RELEASED_NAME = /^motion [\da-f]{16}$/;

/**
 * A motion is named for a few of its clips, for its options and for its whole table. A save made before the file was
 * edited has a name that is gone, and takes the motion whose name has most in common with that.
 */
function nameMotion(
  { clips, scale }: MotionTable,
  buttons: unknown,
  keys: string[],
  borrowsAll: boolean,
): Pick<Motion, "name" | "resemblance"> {
  const shorten = (value: unknown): string => hashJson(value).slice(0, 6);
  const marks = clips
    .map((clip) => shorten([clip.name, clip.duration]))
    .sort()
    .slice(0, TELLING_CLIPS);
  const words = [...marks, shorten([scale, buttons]), ...keys];
  // Motions that play only built-in clips can stand in for each other, so among them a tie may be broken any way.
  const edge = borrowsAll ? (1 + Number.parseInt(keys[0].slice(0, 8), 16)) / 2 ** 33 : 0;
  return {
    name: ["motion", ...words].join(" "),
    resemblance(saved: string): number {
      const shared = saved.split(" ").filter((word) => words.includes(word));
      // The first release named a motion by its table alone, which says nothing once that has changed.
      if (RELEASED_NAME.test(saved)) return 1 + shared.length + edge;
      return shared.some((word) => marks.includes(word)) ? shared.length : 0;
    },
  };
}

/** Saves name a motion by a table that has no such roles. */
function omitEmptyMoves(table: Partial<GuessedTable>): object {
  const roles = Object.entries(table.roles ?? {}).filter(
    ([role, clip]) => clip || !MOVE_ROLES.includes(role as ClipRole),
  );
  return table.roles ? { ...table, roles: Object.fromEntries(roles) } : table;
}

/** The first release's guess gave a strafe no speed of its own. */
function omitStrafeSpeeds(table: object): object {
  const omit = (key: string, value: Partial<MotionStride> | null): unknown =>
    (key === "left" || key === "right") && value?.clip ? { clip: value.clip } : value;
  return JSON.parse(JSON.stringify(table, omit));
}

/** `own` is the table without the clips that the model borrows, by which it is named so that borrowing loses no save. */
export function shareMotion<Button extends string>(
  table: MotionTable,
  own: MotionTable,
  { name, buttons }: MotionOptions<Button>,
): Motion<Button> {
  const key = hashJson([table, name, buttons]);
  const known = motions.get(key)?.deref();
  if (known) return known as Motion<Button>;
  const earlier = [omitEmptyMoves(own), omitStrafeSpeeds(omitEmptyMoves(own))];
  const keys = [...new Set([key, ...earlier.map((it) => hashJson([it, name, buttons]))])];
  const borrowsAll = own.clips.length === 0 && table.clips.length > 0;
  const naming = name === undefined ? nameMotion(borrowsAll ? table : own, buttons, keys, borrowsAll) : { name };
  const motion = Object.assign(createMotion(table, { name: naming.name, buttons }), naming);
  motions.set(key, new WeakRef(motion));
  return motion;
}
