import type { Channel } from "../channel.ts";
import { createProjectileReceiver } from "./receiver.ts";
import { createProjectileSender } from "./sender.ts";
import { type ProjectileUpdate, readProjectileUpdate } from "./wire.ts";

export const PROJECTILE_CHANNEL: Channel<ProjectileUpdate> = {
  createSender: createProjectileSender,
  readEntry: readProjectileUpdate,
  createReceiver: createProjectileReceiver,
};
