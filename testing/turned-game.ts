// One character in a layout that is turned any way up. A test speaks in the layout's frame, where y is up. The referee
// checks every tick, and every stretch of play is run again from a save.
import {
  addMesh,
  type Character,
  type CharacterOptions,
  createWorld,
  hashWorld,
  type Mesh,
  type Quat,
  restoreWorld,
  saveWorld,
  spawnCharacter,
  stepWorld,
  type Vec3,
  type World,
  type WorldEvent,
} from "surefoot";
import { rotateVec3, vec3 } from "surefoot/kit";
import { expect, test } from "vitest";
import { clearance, createReferee, type Referee } from "./referee.ts";
import { type Point, type Shape, toMesh, transform } from "./shapes.ts";
import { MAX_PENETRATION } from "./walker.ts";

/** After a tick, in the layout's frame. */
export interface Moment extends Vec3 {
  velocity: Vec3;
  mode: string;
  support: string;
  events: WorldEvent[];
}

/** Buttons by their names. Whatever is left out is let go. */
export type Held = { move?: Point; aim?: Point } & Record<string, boolean | Point>;

const TURNS = {
  upright: { x: 0, y: Math.sin(0.4), z: 0, w: Math.cos(0.4) },
  tilted: { x: 0.5, y: 0.1, z: 0.7, w: 0.5 },
} satisfies Record<string, Quat>;

export class TurnedGame {
  readonly world: World;
  readonly rotation: Quat;
  hero!: Character;
  readonly #referees: Referee[] = [];

  constructor(tickRate: number, rotation: Quat) {
    this.rotation = rotation;
    this.world = createWorld({ tickRate, up: rotation.x === 0 ? vec3(0, 1, 0) : this.at([0, 1, 0]) });
  }

  /** A point or direction of the layout, in world space. */
  at(point: Point): Vec3 {
    return rotateVec3(vec3(), vec3(...point), this.rotation);
  }

  /** The triangles in world space. */
  turn(...shapes: Shape[]): ReturnType<typeof toMesh> {
    return toMesh(transform(shapes.flat(), (point) => Object.values(this.at(point)) as unknown as Point));
  }

  add(...shapes: Shape[]): Mesh {
    this.#referees.push(createReferee(toMesh(...shapes)));
    return addMesh(this.world, this.turn(...shapes));
  }

  spawn(feet: Point, options: CharacterOptions & Record<string, unknown>): Character {
    this.hero = spawnCharacter(this.world, { ...options, position: this.at(feet) });
    return this.hero;
  }

  get now(): Moment {
    const { position, velocity, mode, support } = this.hero.state;
    const [feet, speed] = [position, velocity].map((it) => rotateVec3(vec3(), it, this.rotation, -1));
    return { ...feet, velocity: speed, mode, support, events: this.world.events.map((event) => ({ ...event })) };
  }

  /** Holds the controls for at least one tick. */
  hold(seconds: number, held: Held = {}, until?: (moment: Moment) => boolean): Moment[] {
    const { world, hero } = this;
    Object.assign(hero.input, Object.fromEntries(hero.buttons.map((name) => [name, held[name] === true])));
    Object.assign(hero.input.move, this.at(held.move ?? [0, 0, 0]));
    Object.assign(hero.input.aim, this.at(held.aim ?? [0, 0, 0]));
    const saved = saveWorld(world);
    const path: Moment[] = [];
    do {
      stepWorld(world);
      path.push(this.now);
      const size = { radius: hero.settings.radius, height: hero.state.height };
      const gaps = this.#referees.map((referee) => clearance(referee, path[path.length - 1], size, 0.1));
      if (Math.min(...gaps) < -MAX_PENETRATION)
        throw new Error(`It penetrates at ${JSON.stringify(hero.state.position)}.`);
    } while (path.length < Math.round(seconds * world.tickRate) && !until?.(path[path.length - 1]));
    const hash = hashWorld(world);
    restoreWorld(world, saved);
    for (const _ of path) stepWorld(world);
    expect(hashWorld(world), "a replay from a save").toBe(hash);
    return path;
  }
}

/** Declares a test at 20, 60 and 144 Hz, both upright and tilted. */
export function turnedTest(name: string, play: (game: TurnedGame) => void, rates = [20, 60, 144]): void {
  const runs = rates.flatMap((hz) => Object.entries(TURNS).map(([way, turn]) => ({ hz, way, turn })));
  test.each(runs)(`${name}, $way at $hz Hz`, ({ hz, turn }) => play(new TurnedGame(hz, turn)));
}

export function listEvents<Type extends WorldEvent["type"]>(
  path: Moment[],
  type: Type,
): Extract<WorldEvent, { type: Type }>[] {
  return path.flatMap(({ events }) =>
    events.filter((it): it is Extract<WorldEvent, { type: Type }> => it.type === type),
  );
}

/** Each mode that a path was in, in turn. */
export function listModes(path: Moment[]): string[] {
  return path.map(({ mode }) => mode).filter((mode, i, modes) => mode !== modes[i - 1]);
}

export const hasLanded = ({ support }: Moment): boolean => support === "ground";
