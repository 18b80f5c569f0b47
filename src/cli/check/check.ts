import { type Command, InvalidArgumentError } from "commander";
import type { AuditOptions } from "../../audit/index.ts";
import { addSetupOptions, type GameFlags } from "../game-options.ts";
import { addMapOptions, type MapFlags } from "../map-files.ts";

export interface CheckFlags
  extends Omit<GameFlags, "level">,
    MapFlags,
    Pick<AuditOptions, "features" | "worldUp" | "budget" | "seed" | "threads"> {
  json?: boolean;
  report?: string;
  save?: string;
  captures?: string;
  baseline?: string;
  updateBaseline?: boolean;
  accept?: string[];
  character?: string;
  set?: Record<string, unknown>;
}

/** Adds `surefoot check LEVEL`. */
export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("explore a level or a tile map, to find leaks, traps and what cannot be reached")
    .argument("<level>", "a glTF, GLB or OBJ file, or a Tiled or LDtk map, by path or URL")
    .option("--json", "print JSON instead of text")
    .option("--report <file>", "write a page with each finding's cause, remedy and pictures")
    .option("--save <file>", "write the findings with their captures, for `surefoot play --findings`")
    .option("--captures <folder>", "write each capture as a file, for `surefoot replay`")
    .option("--baseline <file>", "accept the findings that this file lists")
    .option("--update-baseline", "write the present findings to the baseline file")
    .option("--accept <id>", "add one finding to the baseline file; may be repeated", (id, ids: string[] = []) => [
      ...ids,
      id,
    ])
    .option("--character <file>", "JSON with the character's settings")
    .option(
      "--set <name=value>",
      "one setting, such as stepHeight=0.5, gravity=9.81 or directions=8; may be repeated",
      addSetting,
    )
    .option("--features <names>", "what the character can do, such as crouch,mantle", parseNames)
    .option("--world-up <direction>", "the game's own up, such as z or 0,0,1, if that is not y", parseDirection)
    .option(
      "--budget <steps>",
      "fail if about this many steps do not cover the level (default: 12000000; maps: 80000000)",
      parseWhole(1),
    )
    .option("--seed <number>", "the seed for roaming (default: 1)", parseWhole(0))
    .option("--threads <count>", "how many threads to use (default: one for each core)", parseWhole(1));
  addMapOptions(addSetupOptions(command)).action(async (file: string, flags: CheckFlags) => {
    const { runCheck } = await import("./run.ts");
    await runCheck(file, flags);
  });
}

function parseWhole(least: number): (text: string) => number {
  return (text) => {
    const value = Number(text.replace(/[_,](?=\d{3})/g, ""));
    if (text.trim() !== "" && Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`Give a whole number of ${least} or more.`);
  };
}

function parseDirection(text: string): CheckFlags["worldUp"] {
  const [, sign, axis] = text.toLowerCase().match(/^([+-]?)([xyz])$/) ?? [];
  const numbers = axis ? [..."xyz"].map((it) => (it === axis ? Number(`${sign}1`) : 0)) : parseNames(text).map(Number);
  const [x, y, z] = numbers;
  if (numbers.length === 3 && numbers.every(Number.isFinite) && numbers.some(Boolean)) return { x, y, z };
  throw new InvalidArgumentError("Give an axis such as z or -x, or three numbers such as 0,0,1, not all zero.");
}

function parseNames(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

function addSetting(text: string, settings: CheckFlags["set"] = {}): CheckFlags["set"] {
  const [, name, word] = text.match(/^\s*(\w+)\s*=\s*(\S+)\s*$/) ?? [];
  if (name === "cutCorners") return { ...settings, cutCorners: word };
  const value = /^(true|false)$/i.test(word) ? word.toLowerCase() === "true" : Number(word);
  if (Number.isNaN(value)) throw new InvalidArgumentError("Give a name and a number, such as stepHeight=0.5.");
  return { ...settings, [name]: value };
}
