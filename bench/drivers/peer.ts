// The other engines move a capsule and leave gravity and jumping to the game. All of them get this same game code.
import type { Vec3 } from "surefoot";
import { BODY, GRAVITY, JUMP_SPEED, type Stage, TICK_SECONDS, type Walker } from "./driver.ts";

/** Metres kept between a capsule and the level. */
export const PADDING = 0.01;
/** How far down a walker is pulled to stay on the ground, in metres. */
export const SNAP_DISTANCE = 0.5;
/** Jolt and crashcat share a stair method, and do best with these distances. A capsule's round end adds to the lift. */
export const STAIRS = { lift: 0.7 * BODY.stepHeight, forward: 0.15 };

export abstract class PeerWalker implements Walker {
  readonly feet: Vec3;
  grounded = false;
  private readonly velocity = { x: 0, y: 0, z: 0 };
  private wantsJump = false;

  constructor({ x, y, z }: Vec3) {
    this.feet = { x, y, z };
  }

  /** Has the engine move the capsule for one tick, writes `feet`, and tells whether the engine found ground. */
  protected abstract move(velocity: Vec3): boolean;

  steer(velocity: Vec3, jump: boolean): void {
    this.velocity.x = velocity.x;
    this.velocity.z = velocity.z;
    this.wantsJump = jump;
  }

  step(): void {
    const { velocity, feet } = this;
    if (this.grounded) velocity.y = this.wantsJump ? JUMP_SPEED : 0;
    if (!this.grounded || this.wantsJump) velocity.y -= GRAVITY * TICK_SECONDS;

    const startY = feet.y;
    const supported = this.move(velocity);
    // A ceiling ends a rise, and a wedged body must not go on gathering speed.
    const shareMoved = (feet.y - startY) / (velocity.y * TICK_SECONDS);
    if (shareMoved < (velocity.y > 0 ? 0.5 : 0.1)) velocity.y = 0;
    this.grounded = supported && velocity.y <= 0;
  }
}

/** A stage that steps walkers of one kind in turn. `release` frees what the engine holds for one. */
export function manageWalkers<Kind extends PeerWalker>(
  WalkerKind: new (feet: Vec3) => Kind,
  release?: (walker: Kind) => void,
): Stage {
  const walkers: Kind[] = [];
  return {
    spawn(feet: Vec3): Walker {
      const walker = new WalkerKind(feet);
      walkers.push(walker);
      return walker;
    },
    step(): void {
      for (const walker of walkers) walker.step();
    },
    removeWalkers(): void {
      for (const walker of walkers.splice(0)) release?.(walker);
    },
  };
}
