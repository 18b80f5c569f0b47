import {
  addMesh,
  type Character,
  type CharacterOptions,
  createWorld,
  removeCharacter,
  spawnCharacter,
  stepWorld,
  type Vec3,
} from "surefoot";
import type { TriangleMesh } from "../../testing/shapes.ts";
import { BODY, GRAVITY, JUMP_SPEED, type Stage, TICK_RATE, type Walker } from "./driver.ts";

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

export function createStage({ positions, indices }: TriangleMesh, options: CharacterOptions = NO_FEEL): Stage {
  const world = createWorld({ tickRate: TICK_RATE, gravity: GRAVITY });
  addMesh(world, { positions, indices });
  stepWorld(world); // Any work put off until the first tick counts as building.
  return {
    spawn: (position) => new SurefootWalker(spawnCharacter(world, { ...options, speed: TOP_SPEED, position })),
    step: () => stepWorld(world),
    removeWalkers(): void {
      for (const character of [...world.characters]) removeCharacter(world, character);
    },
  };
}
