// The usual stack: Rapier's controller moves each player, and Colyseus sends a schema of 32-bit floats.
import { schema, t } from "@colyseus/schema";
import type { TriangleMesh } from "../../testing/shapes.ts";
import { TICK_RATE, type Walker } from "../drivers/driver.ts";
import { createStage } from "../drivers/rapier.ts";
import { findStart, ROOM_SIZE, SPEED } from "./field.ts";

const float = (): ReturnType<typeof t.float32> => t.float32();
const Body = schema(
  {
    x: float(),
    y: float(),
    z: float(),
    vx: float(),
    vy: float(),
    vz: float(),
    yaw: float(),
    grounded: t.boolean(),
    input: t.uint16(),
  },
  "Body",
);
const State = schema({ bodies: t.map(Body) }, "State");

export interface UsualGame {
  readonly state: InstanceType<typeof State>;
  join(id: string): void;
  receive(id: string, bytes: Uint8Array): void;
  step(): void;
}

const velocity = { x: 0, y: 0, z: 0 };

/** Its players pass through each other, and their inputs are neither queued nor checked. Both spare it work. */
export function createUsualGame(ground: TriangleMesh): UsualGame {
  const stage = createStage(ground);
  const state = new State();
  const players = new Map<string, { walker: Walker; body: InstanceType<typeof Body> }>();
  return {
    state,
    join(id: string): void {
      const start = findStart(players.size, ROOM_SIZE);
      const body = new Body().assign(start);
      state.bodies.set(id, body);
      players.set(id, { walker: stage.spawn(start), body });
    },
    receive(id: string, bytes: Uint8Array): void {
      const player = players.get(id);
      const view = new DataView(bytes.buffer, bytes.byteOffset);
      if (!player) return;
      velocity.x = SPEED * view.getFloat32(0);
      velocity.z = SPEED * view.getFloat32(4);
      player.walker.steer(velocity, bytes[10] === 1);
      player.body.input = view.getUint16(8);
    },
    step(): void {
      stage.step();
      for (const { walker, body } of players.values()) {
        const { x, y, z } = walker.feet;
        body.vx = (x - body.x) * TICK_RATE;
        body.vy = walker.grounded ? 0 : (y - body.y) * TICK_RATE;
        body.vz = (z - body.z) * TICK_RATE;
        body.x = x;
        body.y = y;
        body.z = z;
        body.yaw = Math.atan2(body.vx, body.vz);
        body.grounded = walker.grounded;
      }
    },
  };
}
