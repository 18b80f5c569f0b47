// A peer whose character drives a mount runs that mount's features too.

import { renumberBits } from "../../base/fields.ts";
import type { Character } from "../../character/character.ts";
import { listDriven } from "../../character/mounts/reins.ts";
import type { World } from "../../world/world.ts";
import {
  BUTTONS,
  type Command,
  type CommandLayout,
  findModeButton,
  releaseCommand,
  resumeCommand,
} from "../wire/command.ts";
import { guardFeatures } from "./guard.ts";
import type { Host } from "./host.ts";
import type { Peer } from "./peer.ts";

/** The buttons that keep up the modes of a driver's mounts, so that one which flies stays in the air. */
function findMountModeButtons(world: World, driver: Character, { buttons }: CommandLayout): number {
  let bits = 0;
  for (const mount of listDriven(world, driver))
    bits |= renumberBits(mount.state.buttons & findModeButton(mount), mount.buttons, buttons);
  return bits;
}

/** `releaseCommand`, for a character and all that it drives. */
export function releaseSteering(out: Command, world: World, character: Character, layout: CommandLayout): void {
  const kept = out[BUTTONS] & findMountModeButtons(world, character, layout);
  releaseCommand(out, layout.idle, character);
  out[BUTTONS] |= kept;
}

/** `resumeCommand`, likewise. */
export function resumeSteering(world: World, character: Character, layout: CommandLayout): Command {
  const command = resumeCommand(character, layout.idle);
  command[BUTTONS] |= findMountModeButtons(world, character, layout);
  return command;
}

/** What goes wrong in a mount's features while a peer steers it costs only that peer. At other times it is the game's fault. */
export function guardMounts({ world, owners }: Host, peer: Peer): void {
  for (const mount of listDriven(world, peer.character)) {
    if (owners.has(mount)) continue;
    guardFeatures(mount, (error) => {
      if (!listDriven(world, peer.character).includes(mount)) throw error;
      peer.error ??= error;
    });
  }
}
