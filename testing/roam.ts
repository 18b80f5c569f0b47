// Bots wander through a level with the default settings while the referee watches every tick.
import {
  addGravityField,
  addMesh,
  type Character,
  createWorld,
  DEFAULT_SETTINGS,
  type GravityFieldOptions,
  removeCharacter,
  spawnCharacter,
  stepWorld,
  type Vec3,
  type World,
} from "surefoot";
import { createRandom, type Random } from "./random.ts";
import { cornersOf, createReferee, penetration, type Referee, type Soup, surfaceAbove } from "./referee.ts";
import { faceNormal, findHeading, layFlat, length } from "./referee-geometry.ts";
import { distanceBetween, type FaultKind, findFault, type Moment, watchShaking } from "./roam-faults.ts";
import { AWAY, judgeTrap } from "./roam-traps.ts";

export interface RoamLevel extends Soup {
  spawn: Vec3;
  /** For a level that is round: its gravity, and places to start from. */
  round?: { field: GravityFieldOptions; starts: readonly Vec3[] };
}

export interface RoamOptions {
  steps: number;
  seed?: number;
  tickRate?: number;
}

export interface Fault {
  kind: FaultKind;
  /** Which bot it was. The same seed gives the same bots. */
  bot: number;
  /** The last few ticks, ending with the fault. */
  moments: Moment[];
}

export interface RoamReport {
  steps: number;
  groundedSteps: number;
  metres: number;
  bots: number;
  /** Bots that ended in a hole that nobody could leave, or fell off the level. Neither is the controller's fault. */
  pits: number;
  falls: number;
  faults: Fault[];
}

interface Roam {
  world: World;
  referee: Referee;
  report: RoamReport;
}

const LEGS_PER_BOT = 30;
const TOP_SPEED = 8;
const MOMENTS_KEPT = 8;
/** After this many legs in one place, a bot is tested for being trapped. */
const MAX_IDLE_LEGS = 4;
const MIN_FLOOR_NORMAL_Y = 0.8;
const START_TRIES = 200;
const START_LIFT = 0.1;

export function roam(level: RoamLevel, { steps, seed = 1, tickRate = 60 }: RoamOptions): RoamReport {
  const world = createWorld({ tickRate });
  const referee = createReferee(level);
  const report: RoamReport = { steps: 0, groundedSteps: 0, metres: 0, bots: 0, pits: 0, falls: 0, faults: [] };
  const { round } = level;
  addMesh(world, level);
  if (round) addGravityField(world, round.field);
  for (; report.steps < steps; report.bots++) {
    const random = createRandom("roam", seed, report.bots);
    const start = round
      ? round.starts[report.bots % round.starts.length]
      : report.bots % 4 > 0 && findStart(referee, random);
    const position = start || level.spawn;
    const bot = spawnCharacter(world, { position, speed: TOP_SPEED });
    runBot({ world, referee, report }, bot, random);
    removeCharacter(world, bot);
  }
  return report;
}

/** A fault, with the state and input of each tick that led to it. */
export function describeFault({ kind, bot, moments }: Fault): string {
  const show = ({ x, y, z }: Vec3): string => `(${[x, y, z].map((value) => value.toFixed(4)).join(", ")})`;
  const lines = moments.map(
    ({ move, jump, position, velocity, support }) =>
      `  move ${show(move)}${jump ? " jump" : ""} -> at ${show(position)} velocity ${show(velocity)} ${support}`,
  );
  return [`${kind}, bot ${bot}, speed ${TOP_SPEED}:`, ...lines].join("\n");
}

/** Runs one bot until its legs are done, or it meets a fault, a pit or the edge of the world. */
function runBot(roam: Roam, bot: Character, random: Random): void {
  const { world, referee, report } = roam;
  const moments = [observe(world, bot), observe(world, bot)];
  let home = moments[0].position;
  let idleLegs = 0;
  for (let leg = 0; leg < LEGS_PER_BOT; leg++) {
    let kind = runLeg(roam, bot, random, moments);
    if (distanceBetween(home, bot.state.position) > AWAY) {
      home = { ...bot.state.position };
      idleLegs = 0;
    }
    const verdict = !kind && ++idleLegs % MAX_IDLE_LEGS === 0 ? judgeTrap(world, bot, referee) : "free";
    const hasFallen = bot.state.position.y < referee.min.y - AWAY;
    if (verdict === "stuck") kind = verdict;
    if (kind) report.faults.push({ kind, bot: report.bots, moments });
    else if (verdict === "pit") report.pits++;
    else if (hasFallen) report.falls++;
    else continue;
    return;
  }
}

/** Holds one input for a while: mostly a walk or a run, sometimes a rest, sometimes begun with a jump. */
function runLeg({ world, referee, report }: Roam, bot: Character, random: Random, moments: Moment[]): FaultKind | null {
  const heading = random(0, 2 * Math.PI);
  const effort = random() < 0.1 ? 0 : random(0.05, 1);
  const jumps = random() < 0.3;
  const ticks = random(0.2, 2) * world.tickRate;
  const shaking = watchShaking({ ...bot.state.position });
  const { input, state } = bot;
  Object.assign(input.move, findHeading(state.up, heading));
  for (let tick = 0; tick < ticks; tick++) {
    Object.assign(input.move, layFlat(input.move, state.up, effort));
    input.jump = jumps && tick === 0;
    stepWorld(world);
    report.steps++;
    report.metres += distanceBetween(moments[moments.length - 1].position, bot.state.position);
    if (bot.state.support === "ground") report.groundedSteps++;
    if (moments.push(observe(world, bot)) > MOMENTS_KEPT) moments.shift();
    const kind = findFault(referee, bot.settings, moments, shaking);
    if (kind) return kind;
  }
  return null;
}

function observe(world: World, { state, input }: Character): Moment {
  return {
    position: { ...state.position },
    up: { ...state.up },
    velocity: { ...state.velocity },
    support: state.support,
    move: { ...input.move },
    jump: input.jump,
    jumped: world.events.some((event) => event.type === "jump"),
  };
}

/** A clear spot over a gentle face. Faces are picked by count, not by area, which favours the intricate parts. */
export function findStart(referee: Referee, random: Random): Vec3 | null {
  for (let tries = 0; tries < START_TRIES; tries++) {
    const corners = cornersOf(referee.soup, Math.floor(random(0, referee.soup.indices.length / 3)));
    const [a, b, c] = corners;
    const normal = faceNormal(corners);
    if (normal.y <= MIN_FLOOR_NORMAL_Y * length(normal)) continue;
    const feet = { x: (a.x + b.x + c.x) / 3, y: (a.y + b.y + c.y) / 3 + START_LIFT, z: (a.z + b.z + c.z) / 3 };
    // A floor seen from below means that the spot is inside a solid.
    const isInside = (surfaceAbove(referee, feet)?.normalY ?? 0) > 0;
    if (!isInside && penetration(referee, feet, DEFAULT_SETTINGS) === 0) return feet;
  }
  return null;
}
