import { createRequire } from "node:module";
import { Command } from "commander";
import { addCheckCommand } from "./check/check.ts";
import { addInfoCommand } from "./info/info.ts";
import { addPlayCommand } from "./play.ts";
import { addReplayCommand } from "./replay.ts";
import { addServeCommand } from "./serve/serve.ts";

/** The `surefoot` command with all its subcommands. It throws where commander would end the process. */
export function createProgram(): Command {
  const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };
  const program = new Command("surefoot")
    .description("Character movement for web games.")
    .version(version)
    .showSuggestionAfterError()
    .configureOutput({ outputError: (text, write) => write(`${text.trim().replaceAll("\n", " ")}\n`) })
    .exitOverride();

  addPlayCommand(program);
  addServeCommand(program);
  addInfoCommand(program);
  addReplayCommand(program);
  addCheckCommand(program);
  return program;
}
