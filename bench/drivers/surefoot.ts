import { addMesh, type Character, createWorld, removeCharacter, spawnCharacter, stepWorld, type Vec3 } from "surefoot";
import type { TriangleMesh } from "../../testing/shapes.ts";
import { BODY, GRAVITY, JUMP_SPEED, type Stage, TICK_RATE, type Walker } from "./driver.ts";

/** The peers have no game feel, so ours is turned off for all to walk the same routes. */
const SETTINGS = {
  ...BODY,
  speed: 8,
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
    input.move.x = velocity.x / SETTINGS.speed;
    input.move.z = velocity.z / SETTINGS.speed;
    input.jump = jump;
  }
}

export function createStage({ positions, indices }: TriangleMesh): Stage {
  const world = createWorld({ tickRate: TICK_RATE, gravity: GRAVITY });
  addMesh(world, { positions, indices });
  stepWorld(world); // Any work put off until the first tick counts as building.
  return {
    spawn: (position) => new SurefootWalker(spawnCharacter(world, { ...SETTINGS, position })),
    step: () => stepWorld(world),
    removeWalkers(): void {
      for (const character of [...world.characters]) removeCharacter(world, character);
    },
  };
}
