// The order in which a character's features run.
import type { Feature } from "./feature.ts";

function compareRanked(a: Feature, b: Feature): number {
  return (b.priority ?? 0) - (a.priority ?? 0) || (a.name < b.name ? -1 : 1);
}

/**
 * Those with a priority go from the highest down, however they are listed. So of two that want the body or a press in
 * one tick, the winner asks first. One with no priority runs as soon as all that are listed before it have.
 */
export function orderFeatures(features: readonly Feature[]): Feature[] {
  const ordered = features.filter(({ priority }) => priority !== undefined).sort(compareRanked);
  let next = 0;
  for (const feature of features) {
    if (feature.priority === undefined) ordered.splice(next, 0, feature);
    next = Math.max(next, ordered.indexOf(feature) + 1);
  }
  return ordered;
}
