// The work that is timed: characters walk about at random, turning every half second, wavering, and jumping now and then.
import type { Vec3 } from "surefoot";
import { createRandom, type Random } from "../testing/random.ts";
import { type Stage, TICK_RATE, type Walker } from "./drivers/driver.ts";
import type { Scene } from "./scenes.ts";

export interface Pose {
  feet: Vec3;
  grounded: boolean;
}

/** Sums over every walker so far. */
export interface Tally {
  micros: number;
  walkers: number;
  steps: number;
  groundedSteps: number;
  metres: number;
  wishedMetres: number;
  fallen: number;
  /** Where each leg ended, unless that was outside the level. */
  poses: Pose[];
}

interface Wanderer {
  walker: Walker;
  random: Random;
  heading: number;
  velocity: Vec3;
  jumpTick: number;
  /** The game's copy of the pose, read every tick. */
  feet: Vec3;
  legStart: Vec3;
}

const LEGS = 10;
const LEG_TICKS = TICK_RATE / 2;
const MIN_SPEED = 2;
const MAX_SPEED = 6;
const MAX_TURN = 1.2;
const JUMP_CHANCE = 0.15;
/** Radians by which the heading is off on each tick of a leg, since no hand holds a stick still. */
const WAVER = Float64Array.from({ length: LEG_TICKS }, (_, tick) => 0.03 * Math.sin(0.7 * tick));
const NEVER = -1;
const WARM_UP_MICROS = { quick: 1e6, full: 2e6 };
const WARM_UP_COUNT = 10;
const MIN_STEPS = 30_000;
const MIN_MICROS = 0.5e6;

const steered = { x: 0, y: 0, z: 0 };

/** A scene, and how to walk it. */
export interface Route {
  scene: Pick<Scene, "starts" | "bottom">;
  seed: number;
  /** Microseconds that some work takes. */
  measure(work: () => void): number;
}

/** Warms the compiler up, then gives a tally for each number of characters. */
export function timeCrowds(stage: Stage, route: Route, counts: number[], isQuick: boolean): Tally[] {
  wander(stage, route, WARM_UP_COUNT, ({ micros }) => micros >= WARM_UP_MICROS[isQuick ? "quick" : "full"]);
  const isEnough = ({ steps, micros }: Tally): boolean => steps >= MIN_STEPS && micros >= MIN_MICROS;
  // The largest crowd runs longest, so it goes first and absorbs what is left of the compiler's work.
  const largestFirst = counts.toSorted((a, b) => b - a);
  const tallies = largestFirst.map((count) => wander(stage, route, count, isEnough));
  return counts.map((count) => tallies[largestFirst.indexOf(count)]);
}

/** Walks `count` characters for five seconds, then new ones for five more, and so on until the tally is enough. */
export function wander(
  stage: Stage,
  { scene, seed, measure }: Route,
  count: number,
  isEnough: (tally: Tally) => boolean,
): Tally {
  const tally: Tally = {
    micros: 0,
    walkers: 0,
    steps: 0,
    groundedSteps: 0,
    metres: 0,
    wishedMetres: 0,
    fallen: 0,
    poses: [],
  };
  while (!isEnough(tally)) {
    const crowd = Array.from({ length: count }, () => spawnWanderer(stage, scene, seed, tally.walkers++));
    for (let leg = 0; leg < LEGS; leg++) {
      for (const wanderer of crowd) planLeg(wanderer, tally);
      tally.micros += measure(() => walkLeg(stage, crowd, tally));
      for (const wanderer of crowd) endLeg(wanderer, scene, tally);
    }
    tally.fallen += crowd.filter(({ feet }) => !(feet.y >= scene.bottom)).length;
    stage.removeWalkers();
  }
  return tally;
}

function spawnWanderer(stage: Stage, { starts }: Route["scene"], seed: number, id: number): Wanderer {
  const { x, y, z } = starts[id % starts.length];
  const random = createRandom(seed, id);
  return {
    walker: stage.spawn({ x, y, z }),
    random,
    heading: random(0, 2 * Math.PI),
    velocity: { x: 0, y: 0, z: 0 },
    jumpTick: NEVER,
    feet: { x, y, z },
    legStart: { x, y, z },
  };
}

function planLeg(wanderer: Wanderer, tally: Tally): void {
  const { random, velocity } = wanderer;
  const speed = random(MIN_SPEED, MAX_SPEED);
  wanderer.heading += random(-MAX_TURN, MAX_TURN);
  velocity.x = speed * Math.sin(wanderer.heading);
  velocity.z = speed * Math.cos(wanderer.heading);
  wanderer.jumpTick = random() < JUMP_CHANCE ? Math.floor(random(0, LEG_TICKS)) : NEVER;
  tally.wishedMetres += (speed * LEG_TICKS) / TICK_RATE;
}

function walkLeg(stage: Stage, crowd: Wanderer[], tally: Tally): void {
  for (let tick = 0; tick < LEG_TICKS; tick++) {
    const turn = WAVER[tick];
    for (const { walker, velocity, jumpTick } of crowd) {
      steered.x = velocity.x - turn * velocity.z;
      steered.z = velocity.z + turn * velocity.x;
      walker.steer(steered, tick === jumpTick);
    }
    stage.step();
    for (const { walker, feet } of crowd) {
      feet.x = walker.feet.x;
      feet.y = walker.feet.y;
      feet.z = walker.feet.z;
      if (walker.grounded) tally.groundedSteps++;
    }
  }
  tally.steps += LEG_TICKS * crowd.length;
}

function endLeg(wanderer: Wanderer, { bottom }: Route["scene"], tally: Tally): void {
  const { x, y, z } = wanderer.feet;
  tally.metres += Math.hypot(x - wanderer.legStart.x, z - wanderer.legStart.z) || 0; // A NaN pose counts as fallen.
  wanderer.legStart = { x, y, z };
  if (y >= bottom) tally.poses.push({ feet: wanderer.legStart, grounded: wanderer.walker.grounded });
}
