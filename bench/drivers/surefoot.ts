import {
  addMesh,
  addTrigger,
  type Character,
  type CharacterOptions,
  createShape,
  createWorld,
  removeCharacter,
  removeMesh,
  removeTrigger,
  spawnCharacter,
  stepWorld,
  type Vec3,
  type World,
} from "surefoot";
import type { TriangleMesh } from "../../testing/shapes.ts";
import {
  BODY,
  type EditableStage,
  GRAVITY,
  JUMP_SPEED,
  type Level,
  PROP_SIZE,
  type Stage,
  TICK_RATE,
  type Walker,
} from "./driver.ts";

/** Above any speed that a walker asks for. */
const TOP_SPEED = 8;

/** The peers have no game feel, so ours is turned off for all to walk the same routes. */
const NO_FEEL = {
  ...BODY,
  jumpSpeed: JUMP_SPEED,
  acceleration: Infinity,
  airAcceleration: Infinity,
  coyoteTime: 0,
  jumpBufferTime: 0,
  blocksCharacters: false,
};

class SurefootWalker implements Walker {
  private readonly character: Character;

  constructor(character: Character) {
    this.character = character;
  }

  get feet(): Vec3 {
    return this.character.state.position;
  }

  get grounded(): boolean {
    return this.character.state.support === "ground";
  }

  steer(velocity: Vec3, jump: boolean): void {
    const { input } = this.character;
    input.move.x = velocity.x / TOP_SPEED;
    input.move.z = velocity.z / TOP_SPEED;
    input.jump = jump;
  }
}

export function createStageWorld(): World {
  return createWorld({ tickRate: TICK_RATE, gravity: GRAVITY });
}

function addLevel(world: World, level: Level): void {
  if ("heights" in level) {
    const { heights, side, spacing } = level;
    addMesh(world, { shape: createShape({ heightfield: { heights, columns: side, rows: side, spacing } }) });
  } else if ("places" in level) {
    const shape = createShape(level.mesh);
    for (const { position, rotation, scale } of level.places) addMesh(world, { shape, position, rotation, scale });
  } else addMesh(world, { positions: level.positions, indices: level.indices });
}

export function createStage(level: Level, options: CharacterOptions = NO_FEEL, world = createStageWorld()): Stage {
  addLevel(world, level);
  stepWorld(world); // Any work put off until the first tick counts as building.
  return {
    spawn: (position) => new SurefootWalker(spawnCharacter(world, { ...options, speed: TOP_SPEED, position })),
    step: () => stepWorld(world),
    removeWalkers(): void {
      for (const character of [...world.characters]) removeCharacter(world, character);
    },
  };
}

export function createEditableStage(level: TriangleMesh): EditableStage & { world: World } {
  const world = createStageWorld();
  const shape = createShape({ box: PROP_SIZE });
  const findCorner = ({ x, y, z }: Vec3, half: number): Vec3 => ({
    x: x + half * PROP_SIZE.x,
    y: y + half * PROP_SIZE.y,
    z: z + half * PROP_SIZE.z,
  });
  return {
    ...createStage(level, NO_FEEL, world),
    world,
    addProp(position, isTrigger) {
      if (isTrigger) {
        const trigger = addTrigger(world, { min: findCorner(position, -0.5), max: findCorner(position, 0.5) });
        return () => removeTrigger(world, trigger);
      }
      const mesh = addMesh(world, { shape, position });
      return () => removeMesh(world, mesh);
    },
    settle: () => stepWorld(world),
  };
}
