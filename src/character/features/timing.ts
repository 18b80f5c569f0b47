// How long a move over an edge takes. By this, animation fits a clip to a mode that it does not know by name.
import type { Character } from "../character.ts";

/** What a feature's `findTiming` gives. Both count from the start of the move. */
export interface Timing {
  /** Seconds until the soles are as high as the top. */
  crest: number;
  /** Seconds until the move ends. */
  duration: number;
}

/** Asks the feature whose mode it is in. */
export function readTiming(character: Character): Readonly<Timing> | null {
  const { features, state } = character;
  for (let i = 0; i < features.length; i++) {
    const feature = features[i];
    if (feature.findTiming && feature.traits.has(state.mode)) return feature.findTiming(state.features[feature.name]);
  }
  return null;
}
