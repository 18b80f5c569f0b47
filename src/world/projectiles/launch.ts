// Projectiles that features launch, in the middle of a tick.

import type { Step } from "../../character/features/feature.ts";
import { checkInWorld, type World } from "../world.ts";
import { noteLaunch } from "./flight.ts";
import { createProjectile, type Projectile, type ProjectileOptions } from "./projectile.ts";
import { useProjectiles } from "./projectiles.ts";
import { addProjectile } from "./store.ts";

function checkStep(step: Step): void {
  if (step?.world?.isInFeature && step.world.step === step) return;
  throw new TypeError(
    "launchProjectile: the first argument must be the step of a feature's phase that is running. " +
      "Between ticks, call spawnProjectile(world, options).",
  );
}

/**
 * Launches a projectile from any phase of a feature. It first moves in this tick, and its `owner` is the character by
 * default. Online, its player sees it at once. Returns null where the launch is not this step's to make: for a remote
 * body, and in a tick that `stepCharacter` runs again.
 */
export function launchProjectile(step: Step, options: ProjectileOptions): Projectile | null {
  checkStep(step);
  const { character, tick, seconds } = step;
  if (step.isRemote || character.state.hold === "remote") return null;
  const world = step.world as World;
  const part = useProjectiles(world);
  const { store } = part;
  const projectile = createProjectile("launchProjectile", store.nextId, options, character);
  if (projectile.owner) checkInWorld("launchProjectile: owner", world, projectile.owner);
  const isPlacement = seconds === 0;
  const predicted = isPlacement ? null : part.predictLaunch?.(projectile, tick);
  if (predicted) return predicted;
  if (isPlacement) noteLaunch(world, projectile);
  else if (tick > world.tick) store.launched.push(projectile);
  else return null;
  return addProjectile(store, projectile);
}
