// Bots with every move press buttons at random in a level, while the referee watches every tick.
import {
  addLadder,
  addMesh,
  addWater,
  addWind,
  addZipLine,
  type Character,
  createShape,
  createWorld,
  spawnCharacter,
  stepWorld,
  type Vec3,
  type World,
} from "surefoot";
import { letGo, MOVES_AND_MODES, mash, shuffle } from "./masher.ts";
import { createRandom, type Random } from "./random.ts";
import { createReferee, type Referee } from "./referee.ts";
import { findHeading } from "./referee-geometry.ts";
import { findStart, type RoamLevel, type RoamOptions } from "./roam.ts";
import { findBreach } from "./roam-faults.ts";

export interface MashFault {
  kind: "tunnel" | "penetration" | "stuck";
  /** Which bot it was. The same seed gives the same bots. */
  bot: number;
  tick: number;
  mode: string;
  position: Vec3;
}

export interface MashReport {
  steps: number;
  bots: number;
  /** How often each mode began. */
  modes: Record<string, number>;
  faults: MashFault[];
}

interface Trial {
  readonly world: World;
  readonly referee: Referee;
  readonly bot: Character;
  readonly report: MashReport;
}

/** Seconds for which a bot mashes, then waits for its move to end, and then tries each way out of it. */
const LIFE = 30;
const PATIENCE = 30;
const TRY_TIME = 0.4;
/** Metres under the level at which a bot has fallen off it. */
const ABYSS = 5;
/** Modes that last as long as the body stays where it is. */
const RESTING = ["walk", "crouch", "swim", "climb"];
const WAYS_OUT = 8;

/** Puts a cable, an updraught, a ladder and a pool round a bot's start. They take no heed of the level's walls. */
function furnish(world: World, { x, y, z }: Vec3, random: Random): void {
  const near = (reach: number, height: number): Vec3 => ({
    x: x + random(-reach, reach),
    y: y + height,
    z: z + random(-reach, reach),
  });
  const boxAt = (min: Vec3, width: number, height: number, depth: number): { min: Vec3; max: Vec3 } => ({
    min,
    max: { x: min.x + width, y: min.y + height, z: min.z + depth },
  });
  addZipLine(world, { from: near(2, random(2.4, 3.4)), to: near(15, random(1, 3)) });
  addWind(world, { ...boxAt(near(8, 0), 4, 8, 4), velocity: { x: random(-3, 3), y: 8, z: random(-3, 3) } });
  addLadder(world, boxAt(near(6, 0), 0.8, 4, 0.2));
  addWater(world, boxAt(near(10, -1), 4, 3, 4));
}

export function mashThrough(level: RoamLevel, { steps, seed = 1, tickRate = 60 }: RoamOptions): MashReport {
  const referee = createReferee(level);
  const shape = createShape({ positions: level.positions, indices: level.indices });
  const report: MashReport = { steps: 0, bots: 0, modes: {}, faults: [] };
  for (; report.steps < steps; report.bots++) {
    const random = createRandom("mash", seed, report.bots);
    const position = findStart(referee, random) ?? level.spawn;
    const world = createWorld({ tickRate });
    addMesh(world, { shape });
    furnish(world, position, random);
    const bot = spawnCharacter(world, { position, features: shuffle(MOVES_AND_MODES, random) }) as Character;
    const trial = { world, referee, bot, report };
    if (run(trial, LIFE, () => mash(bot, random, 1 / tickRate)) && !canStop(trial)) blame(trial, "stuck");
  }
  return report;
}

function blame({ world, bot, report }: Trial, kind: MashFault["kind"]): void {
  const { mode, position } = bot.state;
  report.faults.push({ kind, bot: report.bots, tick: world.tick, mode, position: { ...position } });
}

/** Runs for some seconds, or until `steer` returns true. Returns false if the bot met a fault or fell off the level. */
function run(trial: Trial, seconds: number, steer: () => unknown): boolean {
  const { world, referee, bot, report } = trial;
  const { state, settings } = bot;
  for (let tick = 0; tick < seconds * world.tickRate && !steer(); tick++) {
    const before = { position: { ...state.position } };
    stepWorld(world);
    report.steps++;
    for (const event of world.events)
      if (event.type === "changeMode") report.modes[event.to] = (report.modes[event.to] ?? 0) + 1;
    const breach = findBreach(referee, { radius: settings.radius, height: state.height }, before, state);
    if (breach) blame(trial, breach);
    if (breach || state.position.y < referee.min.y - ABYSS) return false;
  }
  return true;
}

/** Whether the bot's move ends when it lets go of everything, or else when it moves some way, as off a ledge. */
function canStop(trial: Trial): boolean {
  const { input, state } = trial.bot;
  const hasStopped = (): boolean => RESTING.includes(state.mode);
  letGo(trial.bot);
  if (!run(trial, PATIENCE, hasStopped)) return true;
  const headings = Array.from({ length: WAYS_OUT }, (_, way) => findHeading(state.up, (2 * Math.PI * way) / WAYS_OUT));
  // Round a post, each of those may only shimmy it on. Down always drops.
  for (const move of [...headings, { x: 0, y: -1, z: 0 }]) {
    Object.assign(input.move, move);
    if (!run(trial, TRY_TIME, hasStopped)) return true;
  }
  return hasStopped();
}
