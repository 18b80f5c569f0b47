// Takes a colour in the forms that `surefoot/three` does, and in Babylon's own.
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { show } from "../../base/check.ts";

/** A `Color3`, a number such as 0xff7a45, text such as "#ff7a45", or a name that `Color3` knows, such as "blue". */
export type ColorLike = Color3 | number | string;

const NAMES = ["Red", "Green", "Blue", "Black", "White", "Purple", "Magenta", "Yellow", "Gray", "Teal"] as const;

/** `name` is what to call it in an error. */
export function readColor(name: string, color: ColorLike): Color3 {
  if (color instanceof Color3) return color;
  const text = typeof color === "number" ? `#${color.toString(16).padStart(6, "0")}` : String(color).toLowerCase();
  const hex = text.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
  if (/^#[\da-f]{6}$/.test(hex)) return Color3.FromHexString(hex);
  const known = NAMES.find((it) => it.toLowerCase() === text);
  if (known) return Color3[known]();
  throw new TypeError(`${name} must be a Color3, or a colour such as 0xff7a45 or "#ff7a45", got ${show(color)}.`);
}
