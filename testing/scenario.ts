// Runs a piece of play at several tick rates, with and without game feel, in layouts turned and moved by a seed.
// SUREFOOT_SEEDS=20 tries more layouts than the usual one.
import type { Mesh, World } from "surefoot";
import { test } from "vitest";
import { createRandom, type Random } from "./random.ts";
import type { Build } from "./rebuild.ts";
import type { Point, Shape } from "./shapes.ts";
import { Stage } from "./stage.ts";
import { type Settings, Walker } from "./walker.ts";

export interface Scene {
  hz: number;
  world: World;
  /** Seeded, for the sizes and speeds that differ from one layout to the next. */
  random: Random;
  /** Adds the shapes. Built of triangles, they are one mesh. */
  add(...shapes: Shape[]): Mesh;
  remove(mesh: Mesh): void;
  /** A walker that has had a moment to settle. */
  spawn(feet: Point, settings?: Settings): Walker;
  /** A walker that has not yet been stepped. */
  drop(feet: Point, settings?: Settings): Walker;
}

export interface ScenarioOptions {
  rates?: number[];
  feels?: (keyof typeof FEELS)[];
  builds?: Build[];
  /** From the world's origin, in metres. */
  distance?: number;
}

const FEELS = {
  default: {},
  none: { speed: 128, acceleration: Infinity, airAcceleration: Infinity, coyoteTime: 0, jumpBufferTime: 0 },
} satisfies Record<string, Settings>;

const SEEDS = Number(process.env.SUREFOOT_SEEDS ?? 1);
const SETTLE_TIME = 0.3;
const USUAL_DISTANCE = 50;
const MAX_FAILURES_SHOWN = 4;

/** Declares a test that passes if `play` does at every rate, feel, build and seed. */
export function scenario(name: string, play: (scene: Scene) => void, options: ScenarioOptions = {}): void {
  const { rates = [20, 60, 240], feels = ["none", "default"], builds = ["triangles"], distance } = options;
  const seeds = Array.from({ length: SEEDS }, (_, index) => index + 1);
  const runs = seeds.flatMap((seed) =>
    rates.flatMap((hz) => feels.flatMap((feel) => builds.map((build) => ({ seed, hz, feel, build })))),
  );
  test(name, () => {
    const failures = runs.flatMap(({ seed, hz, feel, build }) => {
      try {
        play(createScene(hz, FEELS[feel], build, createRandom(name, hz, feel, seed), distance));
        return [];
      } catch (error) {
        return [{ error, line: `${build}, ${hz} Hz, feel ${feel}, seed ${seed}: ${(error as Error).message}` }];
      }
    });
    if (failures.length === 0) return;
    const lines = failures.slice(0, MAX_FAILURES_SHOWN).map(({ line }) => line);
    const summary = `${failures.length} of ${runs.length} runs failed`;
    throw new Error([summary, ...lines].join("\n  "), { cause: failures[0].error });
  });
}

/** A scenario on the terms that other engines are compared on: no game feel, at 20, 60 and 144 Hz, in every build. */
export function gauntlet(name: string, play: (scene: Scene) => void, options: ScenarioOptions = {}): void {
  scenario(name, play, {
    rates: [20, 60, 144],
    feels: ["none"],
    builds: ["triangles", "boxes", "heightfields"],
    ...options,
  });
}

function createScene(
  hz: number,
  feel: Settings,
  build: Build,
  random: Random,
  distance = random(0, USUAL_DISTANCE),
): Scene {
  const stage = new Stage(hz, random, distance);
  const drop: Scene["drop"] = (feet, settings) => new Walker(stage, feet, { ...feel, ...settings });
  return {
    hz,
    random,
    drop,
    world: stage.world,
    add: (...shapes) => stage.add(shapes, build),
    remove: (mesh) => stage.remove(mesh),
    spawn(feet, settings) {
      const walker = drop(feet, settings);
      walker.wait(SETTLE_TIME);
      walker.forget();
      return walker;
    },
  };
}
