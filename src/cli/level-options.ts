import { type Command, InvalidArgumentError } from "commander";

/** What `addLevelOptions` adds to a command's options. It can be passed to `loadLevel` as it is. */
export interface LevelFlags {
  scale: number;
  up: "y" | "z";
}

/** Adds `--scale` and `--up` to a command that reads a level. */
export function addLevelOptions(command: Command): Command {
  return command
    .option("--scale <factor>", "metres in one unit of the file", parseScale, 1)
    .option("--up <axis>", "the axis that points up in the file: y or z", parseUp, "y");
}

function parseScale(text: string): number {
  const scale = Number(text);
  if (!(scale > 0 && scale < Infinity)) throw new InvalidArgumentError("Give a number above 0, such as 0.01.");
  return scale;
}

function parseUp(text: string): string {
  const axis = text.toLowerCase();
  if (axis !== "y" && axis !== "z") throw new InvalidArgumentError("Give y or z.");
  return axis;
}
