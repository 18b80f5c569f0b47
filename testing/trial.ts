// One character with features in a small level, checked by the referee on every tick.

import type { Character, Vec3, World, WorldEvent } from "surefoot";
import { addMesh, type CharacterOptions, createWorld, type Feature, spawnCharacter, stepWorld } from "surefoot";
import { createReferee, penetration } from "./referee.ts";
import { type Point, type Shape, toMesh } from "./shapes.ts";
import { MAX_PENETRATION } from "./walker.ts";

export const RATES = [20, 60, 240];

export interface Trial {
  world: World;
  hero: Character;
  events: WorldEvent[];
  /** Holds the input for some seconds, or until `isDone`. Returns the positions passed. */
  hold(seconds: number, move?: Point, buttons?: Record<string, boolean>, isDone?: () => boolean): Vec3[];
  /** Each mode that it has changed to. */
  modes(): string[];
  count(type: string): number;
}

export function toVec3([x, y, z]: Point): Vec3 {
  return { x, y, z };
}

export function between(min: Point, max: Point): { min: Vec3; max: Vec3 } {
  return { min: toVec3(min), max: toVec3(max) };
}

export function startTrial(hz: number, shapes: Shape[], feet: Point, options: CharacterOptions = {}): Trial {
  const world = createWorld({ tickRate: hz });
  const mesh = toMesh(...shapes);
  const referee = createReferee(mesh);
  addMesh(world, mesh);
  const hero: Character = spawnCharacter<readonly Feature[]>(world, { position: toVec3(feet), ...options });
  const events: WorldEvent[] = [];
  const released = Object.fromEntries(Object.entries(hero.input).filter(([, value]) => value === false));

  const hold: Trial["hold"] = (seconds, move = [0, 0, 0], buttons = {}, isDone = undefined) => {
    const path: Vec3[] = [];
    Object.assign(hero.input, released, buttons);
    Object.assign(hero.input.move, toVec3(move));
    for (let tick = 0; tick < Math.round(seconds * hz) && !isDone?.(); tick++) {
      stepWorld(world);
      const { position, height } = hero.state;
      const depth = penetration(referee, position, { radius: hero.settings.radius, height });
      if (depth > MAX_PENETRATION) throw new Error(`${depth} m inside the level at ${JSON.stringify(position)}`);
      events.push(...world.events);
      path.push({ ...position });
    }
    return path;
  };
  return {
    world,
    hero,
    events,
    hold,
    modes: () => events.flatMap((event) => (event.type === "changeMode" ? event.to : [])),
    count: (type) => events.filter((event) => event.type === type).length,
  };
}
