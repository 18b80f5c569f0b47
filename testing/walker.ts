// A character that a scenario drives, in the scenario's own frame. Every tick of it is checked by the referee.
import {
  applyImpulse,
  type Character,
  configureCharacter,
  hashWorld,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  stepWorld,
  teleportCharacter,
  type Vec3,
  type World,
} from "surefoot";
import { clearance, crossesSurface } from "./referee.ts";
import type { Point } from "./shapes.ts";
import type { Stage } from "./stage.ts";

export type Settings = Partial<Character["settings"]>;
export type WorldEvent = World["events"][number];

/** Where the feet were after a tick, and what happened in it. */
export interface Sample extends Vec3 {
  velocity: Vec3;
  support: Character["state"]["support"];
  events: WorldEvent[];
}

/** The sample before the first tick, then one for each tick. */
export type Path = Sample[];

export interface Controls {
  /** The wished velocity, in m/s. */
  x?: number;
  z?: number;
  /** "hold" presses once and keeps it down; "mash" presses on every other tick. */
  jump?: "hold" | "mash";
  until?: (sample: Sample) => boolean;
}

export const MAX_PENETRATION = 0.01;
/** The most air (m) that may show between a body and what it stands on. */
export const MAX_GAP = 0.03;
/** Time (s) for a body to get clear of a mesh that it was put inside. */
const ESCAPE_TIME = 0.5;
/** Time (s) allowed for getting up to speed, on top of the pace that a walk asks for. */
const START_TIME = 0.05;

export class Walker {
  readonly character: Character;
  /** Every tick since it was spawned, or since `forget`. */
  path: Path = [];
  readonly #stage: Stage;
  #escapeTicks = 0;

  constructor(stage: Stage, feet: Point, settings: Settings) {
    this.#stage = stage;
    this.character = spawnCharacter(stage.world, { ...settings, position: stage.pointToWorld(feet) });
  }

  get now(): Sample {
    const { position, velocity, support } = this.character.state;
    const stage = this.#stage;
    return { ...stage.pointFromWorld(position), velocity: stage.directionFromWorld(velocity), support, events: [] };
  }

  /** The types of the events along `path`. */
  get events(): string[] {
    return this.path.flatMap((sample) => sample.events.map((event) => event.type));
  }

  forget(): void {
    this.path = [];
  }

  /** Holds the controls for a time (at least one tick), then rewinds and checks that a replay ends the same. */
  hold(seconds: number, controls: Controls = {}): Path {
    const { world } = this.#stage;
    const speed = Math.hypot(controls.x ?? 0, controls.z ?? 0);
    if (speed > this.character.settings.speed) configureCharacter(world, this.character, { speed });
    if (this.#measureGap() < -MAX_PENETRATION) this.#escapeTicks ||= Math.round(ESCAPE_TIME * world.tickRate);

    const saved = saveWorld(world);
    const path = [this.now];
    const ticks = Math.max(1, Math.round(seconds * world.tickRate));
    for (let tick = 0; tick < ticks && !controls.until?.(path[tick]); tick++) path.push(this.#watch(controls, tick));

    const hash = hashWorld(world);
    restoreWorld(world, saved);
    for (let tick = 0; tick < path.length - 1; tick++) this.#step(controls, tick);
    if (hashWorld(world) !== hash) this.#fail("a replay from a save ends differently");
    this.path = this.path.concat(path.slice(1));
    return path;
  }

  wait(seconds: number): Path {
    return this.hold(seconds);
  }

  /** Jumps, and holds the controls until it has landed. */
  jump(controls: Controls = {}): Path {
    const hasLanded = (sample: Sample): boolean => sample.events.some((event) => event.type === "land");
    const path = this.hold(5, { ...controls, jump: "hold", until: hasLanded });
    if (!path.some(hasLanded)) this.#fail("a jump does not start, or does not land");
    return path;
  }

  /** Walks along x to `goal`, pushing sideways at `z` m/s. Fails if it averages under `pace` times `speed`. */
  walkTo(goal: number, options: { speed?: number; z?: number; pace?: number; jump?: Controls["jump"] } = {}): Path {
    const { speed = 3, z, pace = 0.5, jump } = options;
    const way = goal - this.now.x;
    const seconds = Math.abs(way) / speed / pace + speed / this.character.settings.acceleration + START_TIME;
    const until = (sample: Sample): boolean => (sample.x - goal) * way >= 0;
    const path = this.hold(seconds, { x: Math.sign(way) * speed, z, jump, until });
    if (!until(this.now)) this.#fail(`stuck or slow on the way to x = ${goal.toFixed(2)} at ${speed.toFixed(2)} m/s`);
    return path;
  }

  shove(velocityChange: Point): void {
    applyImpulse(this.#stage.world, this.character, this.#stage.directionToWorld(velocityChange));
  }

  teleport(feet: Point): void {
    teleportCharacter(this.#stage.world, this.character, this.#stage.pointToWorld(feet));
  }

  #step({ x = 0, z = 0, jump }: Controls, tick: number): void {
    const { input, settings } = this.character;
    Object.assign(input.move, this.#stage.directionToWorld([x / settings.speed, 0, z / settings.speed]));
    input.jump = jump === "hold" || (jump === "mash" && tick % 2 === 0);
    stepWorld(this.#stage.world);
  }

  #watch(controls: Controls, tick: number): Sample {
    const from = this.#lowerCentre();
    this.#step(controls, tick);
    const events = this.#stage.world.events.filter((event) => event.character === this.character);
    const sample = { ...this.now, events: events.map((event) => ({ ...event })) };
    const { x, y, z } = sample.velocity;
    if (!Number.isFinite(sample.x + sample.y + sample.z + x + y + z)) this.#fail("the state is not finite");
    const to = this.#lowerCentre();
    const hasMoved = to.x !== from.x || to.y !== from.y || to.z !== from.z;
    if (hasMoved || tick === 0 || this.#escapeTicks > 0) this.#checkPlace(from);
    return sample;
  }

  #checkPlace(from: Vec3): void {
    const gap = this.#measureGap();
    const isClear = gap >= -MAX_PENETRATION;
    if (this.#escapeTicks > 1) {
      this.#escapeTicks = isClear ? 0 : this.#escapeTicks - 1;
      return;
    }
    this.#escapeTicks = 0;
    if (!isClear) this.#fail(`penetrates by ${(-gap).toFixed(3)} m`);
    if (gap > MAX_GAP && this.character.state.support === "ground") this.#fail("stands on air");
    for (const referee of this.#stage.referees.values()) {
      if (crossesSurface(referee, from, this.#lowerCentre())) this.#fail("passes through a surface");
    }
  }

  #measureGap(): number {
    const { state, settings } = this.character;
    const referees = [...this.#stage.referees.values()];
    return Math.min(...referees.map((referee) => clearance(referee, state.position, settings, 2 * MAX_GAP)));
  }

  #lowerCentre(): Vec3 {
    const { x, y, z } = this.character.state.position;
    return { x, y: y + this.character.settings.radius, z };
  }

  #fail(complaint: string): never {
    throw new Error(`${complaint}, ${describeSample(this.now)}`);
  }
}

export function describeSample({ x, y, z, support }: Sample): string {
  return `at (${x.toFixed(3)}, ${y.toFixed(3)}, ${z.toFixed(3)}) ${support}`;
}
