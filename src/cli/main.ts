#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { addCheckCommand } from "./check.ts";
import { reportFailure } from "./exit.ts";
import { addInfoCommand } from "./info.ts";
import { addPlayCommand } from "./play.ts";
import { addReplayCommand } from "./replay.ts";
import { addServeCommand } from "./serve.ts";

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

await program.parseAsync().catch(reportFailure);
