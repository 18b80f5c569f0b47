// Chooses what to show of a body that is attached to something, and starts and stops emotes.

import { MOVE_COMMANDS } from "../animation/moves.ts";
import { getModeTraits } from "../character/features/modes.ts";
import { isMounted } from "../character/mounts/saddle.ts";
import { getStance, READY } from "./graph.ts";
import type { Subject } from "./player.ts";

const RIDE = "ride";
const SIT = "sit";

/** The cycle that the feature of its mode names, or null if the table lacks that. */
export function chooseNamedCycle({ character, graph, state }: Subject): string | null {
  const { features, state: body } = character;
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    if (!feature.findCycle || !feature.traits.has(body.mode)) continue;
    const name = feature.findCycle(body.features[feature.name], character);
    if (name !== null && getStance(graph, state.stance).cycles.has(name)) return name;
  }
  return null;
}

/** The cycle for one who is on a mount, or null. */
export function chooseForRider({ character, graph, state }: Subject): string | null {
  if (!isMounted(character)) return null;
  const { cycles } = getStance(graph, state.stance);
  return cycles.has(RIDE) ? RIDE : cycles.has(SIT) ? SIT : null;
}

/** For a button's press. Returns false if `name` is an action: no cycle, or a move's, which only the move may show. */
export function toggleEmote({ character, graph, state }: Subject, name: string): boolean {
  if (!getStance(graph, state.stance).cycles.has(name) || MOVE_COMMANDS.includes(name)) return false;
  if (state.command === name) state.command = READY;
  else if (character.state.support === "ground" && getModeTraits(character).isOnFoot) state.command = name;
  return true;
}
