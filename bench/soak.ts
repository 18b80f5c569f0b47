// The command line of a script that lets bots loose in levels.
import { Command } from "commander";
import type { RoamOptions } from "../testing/roam.ts";

export function readSoakCommand<Level extends { file: string }>(
  name: string,
  all: Level[],
): { levels: Level[]; show: number; options: RoamOptions } {
  const command = new Command(name)
    .argument("[level]", "part of a level's file name", "")
    .option("--steps <count>", "steps in each level", Number, 1_000_000)
    .option("--seed <number>", "chooses the bots", Number, 1)
    .option("--hz <rate>", "ticks a second", Number, 60)
    .option("--show <count>", "faults of each kind to print for each level", Number, 2)
    .parse();
  const { steps, seed, hz, show } = command.opts<{ steps: number; seed: number; hz: number; show: number }>();
  const levels = all.filter(({ file }) => file.includes(command.processedArgs[0]));
  if (levels.length === 0) command.error(`No such level. Choose from ${all.map(({ file }) => file).join(", ")}.`);
  return { levels, show, options: { steps, seed, tickRate: hz } };
}
