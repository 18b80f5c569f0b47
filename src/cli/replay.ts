import { createReadStream, existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Command, InvalidArgumentError } from "commander";
import type { Feature } from "../index.ts";
import type { Flicker } from "../replay/flicker.ts";
import type { Verdict } from "../replay/index.ts";
import type { Mismatch } from "../replay/play/compare.ts";
import { blame } from "./errors.ts";
import { EXIT_FINDING, printable } from "./exit.ts";
import { addGameOptions, type GameFlags, loadGame } from "./game-options.ts";
import { findTarget, writeOutput } from "./output.ts";

interface ReplayFlags extends GameFlags {
  from?: number;
  to?: number;
  trim?: string;
  json?: boolean;
}

const MAX_LISTED = 8;

/** Adds `surefoot replay CAPTURE`. */
export function addReplayCommand(program: Command): void {
  const command = program
    .command("replay")
    .description("verify a capture, and check it for rooms that flicker")
    .argument("<capture>", "a file from saveCapture or the playground")
    .option("--from <tick>", "start from this tick", parseTick)
    .option("--to <tick>", "stop at this tick", parseTick)
    .option("--trim <file>", "write those ticks to a new capture, instead of verifying")
    .option("--json", "print JSON instead of text");
  addGameOptions(command).action(async (file: string, flags: ReplayFlags) => {
    await blame(file, () => checkFile(file));
    await (flags.trim ? trim(file, flags.trim, flags) : verify(file, flags));
  });
}

function parseTick(text: string): number {
  if (!/^\s*\d+\s*$/.test(text)) throw new InvalidArgumentError("Give a whole number of ticks, such as 600.");
  return Number(text);
}

async function checkFile(file: string): Promise<void> {
  const found = await stat(file).catch(() => null);
  if (!found) throw new Error("there is no such file.");
  if (found.isDirectory()) throw new Error("it is a folder. Give a capture file.");
}

async function trim(file: string, target: string, { from, to, json }: ReplayFlags): Promise<void> {
  const { stats } = await blame(target, () => findTarget(target));
  if (stats) throw new Error(`${target}: it already exists. Choose another name.`);
  const { loadCapture, trimCapture } = await import("../replay/index.ts");
  const capture = await blame(file, async () => loadCapture(await readFile(file)));
  const text = await blame(file, async () => trimCapture(capture, { from, to }));
  await writeOutput(target, text);
  const report = { version: 1, file: target, firstTick: from ?? capture.firstTick, lastTick: to ?? capture.lastTick };
  const sentence = `Wrote ticks ${report.firstTick} to ${report.lastTick} to ${printable(target)}.`;
  console.log(json ? JSON.stringify(report, null, 2) : sentence);
}

/** The playground has features that the library lacks, and its captures must open with no other file. */
async function findKnownFeatures({ level, setup }: ReplayFlags): Promise<readonly Feature[]> {
  const hero = join((await import("./playground-server.ts")).PAGE_FOLDER, "server", "hero.js");
  const isOwnGame = level !== undefined || setup !== undefined;
  return isOwnGame || !existsSync(hero) ? [] : (await import(pathToFileURL(hero).href)).OWN_FEATURES;
}

async function verify(file: string, flags: ReplayFlags): Promise<void> {
  const { formatMismatch, verifyCapture } = await import("../replay/index.ts");
  const { world: level } = await loadGame(flags, { features: await findKnownFeatures(flags) });
  const { from, to } = flags;
  const verdict = await blame(file, () => verifyCapture(createReadStream(file), { level, from, to }));
  const lines = describeVerdict(file, verdict, formatMismatch);
  console.log(flags.json ? JSON.stringify({ version: 1, file, ...verdict }, null, 2) : lines.map(printable).join("\n"));
  if (!verdict.verified || verdict.flickers.length > 0) process.exitCode = EXIT_FINDING;
}

function describeVerdict(file: string, verdict: Verdict, formatMismatch: (mismatch: Mismatch) => string): string[] {
  const { firstTick, lastTick, tickRate, characterSteps, mismatch, unverifiable, cutOff, cellChanges, flickers } =
    verdict;
  const seconds = ((lastTick - firstTick) / tickRate).toFixed(1);
  const lines = [`${file}: ticks ${firstTick} to ${lastTick} (${seconds} s), ${characterSteps} character-steps`];
  if (cutOff) lines.push(`${cutOff} It was replayed up to there.`);
  if (mismatch) lines.push(`Mismatch. ${formatMismatch(mismatch)}`);
  else if (unverifiable) lines.push(`It cannot be verified. ${unverifiable} It still plays in the playground.`);
  else lines.push(`Verified: every tick matches, and the last hash is ${verdict.hash}.`);
  lines.push(`Changes of cell: ${cellChanges}. Flickers: ${flickers.length || "none"}.`);
  return [...lines, ...flickers.slice(0, MAX_LISTED).map(describeFlicker)];
}

function describeFlicker({ character, tick, cells, position: { x, y, z }, count }: Flicker): string {
  const between = cells.map((cell) => cell ?? "outdoors").join(" and ");
  const place = [x, y, z].map((metres) => metres.toFixed(3)).join(", ");
  return `  From tick ${tick}, character ${character} flickers between ${between} at (${place}), ${count} times.`;
}
