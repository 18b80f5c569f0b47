// Remotes are shown in the past, but it is where they are by now that they push the predicted character.
import type { Client } from "./client.ts";

/** Seconds. Further ahead than this, a straight line is no better a guess than standing still. */
const MAX_GUESS = 0.4;

/** x and z of each remote, while it is moved ahead. */
const kept: number[] = [];

/** Moves each remote on in a straight line to the start of `tick`. `putRemotesBack` must follow. */
export function moveRemotesAhead({ remotes, remoteTick, world }: Client, tick: number): void {
  const seconds = Math.max(0, Math.min((tick - 1 - remoteTick) / world.tickRate, MAX_GUESS));
  for (let i = 0; i < remotes.length; i++) {
    const { position, velocity } = remotes[i].state;
    kept[2 * i] = position.x;
    kept[2 * i + 1] = position.z;
    position.x += velocity.x * seconds;
    position.z += velocity.z * seconds;
  }
}

export function putRemotesBack({ remotes }: Client): void {
  for (let i = 0; i < remotes.length; i++) {
    remotes[i].state.position.x = kept[2 * i];
    remotes[i].state.position.z = kept[2 * i + 1];
  }
}
