// `--level` and `--setup`: how a command gets a game's own level and features.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import type { Feature } from "../character/features/feature.ts";
import type { Level } from "../level/index.ts";
import type { World, WorldOptions } from "../world/world.ts";
import { blame } from "./errors.ts";
import { addLevelOptions, type LevelFlags } from "./level-options.ts";

export interface GameFlags extends LevelFlags {
  level?: string;
  setup?: string;
}

export interface Game {
  /** It has the level, and whatever the setup module added. */
  world: World;
  level: Level | null;
  /** Those that the setup module exports. */
  features: readonly Feature[];
}

/** What a setup module may export. */
interface SetupModule {
  features?: readonly Feature[];
  default?: (world: World) => unknown;
}

/** Adds `--setup`, `--scale` and `--up`, for a command whose argument is the level. */
export function addSetupOptions(command: Command): Command {
  return addLevelOptions(
    command.option(
      "--setup <module>",
      "JavaScript that exports the game's `features`, a default function(world), or both",
    ),
  );
}

/** Adds `--level` as well. */
export function addGameOptions(command: Command): Command {
  return addSetupOptions(command.option("--level <file>", "a glTF, GLB or OBJ file, by path or URL"));
}

export async function importSetup(file: string): Promise<SetupModule> {
  if (!existsSync(file)) throw new Error("there is no such file.");
  const { features, default: setUp } = await import(pathToFileURL(resolve(file)).href);
  const isSound =
    (features === undefined || Array.isArray(features)) && ["undefined", "function"].includes(typeof setUp);
  if (isSound && (features || setUp)) return { features, default: setUp };
  throw new Error("a setup module must export an array `features`, a default function that takes the world, or both.");
}

/** Makes a world, adds the level if one is named or else the caller's own, then lets the setup module add to it. */
export async function loadGame(
  { level: file, setup, scale, up }: GameFlags,
  options: WorldOptions = {},
  addOwnLevel?: (world: World) => void,
): Promise<Game> {
  const { addLevel, createWorld } = await import("../index.ts");
  const { features = [], default: setUp } = setup ? await blame(setup, () => importSetup(setup)) : {};
  const world = createWorld({ ...options, features: [...(options.features ?? []), ...features] });
  const level = file ? await (await import("../level/index.ts")).loadLevel(file, { scale, up }) : null;
  if (level) addLevel(world, level);
  else addOwnLevel?.(world);
  if (setup) await blame(setup, async () => setUp?.(world));
  return { world, level, features };
}
