// Finds which of today's features takes over each saved one, and brings its state up to date.

import { type Fill, nestFields, prepareFill } from "../../base/fields.ts";
import type { Character } from "../../character/character.ts";
import type { Feature } from "../../character/features/feature.ts";

/** A saved feature's name and version, and the feature that takes its state. */
export interface Succession {
  readonly name: string;
  readonly version: number;
  readonly feature: Feature;
}

/**
 * The candidate that has a saved feature's name or, failing that, is plainly most like it. A feature that is named for
 * its content, as a model's motion is, has another name once that content is edited.
 */
export function findSuccessor(
  name: string,
  candidates: Iterable<Feature>,
  savedNames: readonly string[],
): Feature | undefined {
  const likeness = (feature: Feature, saved: string): number =>
    feature.name === saved ? Infinity : (feature.resemblance?.(saved) ?? 0);
  // One that is more like another saved feature is that one's successor.
  const score = (feature: Feature): number =>
    savedNames.some((it) => likeness(feature, it) > likeness(feature, name)) ? 0 : likeness(feature, name);
  const [best, next] = [...candidates].filter((it) => score(it) > 0).sort((a, b) => score(b) - score(a));
  return next && score(next) === score(best) ? undefined : best;
}

/** How the saved names of a feature's fields begin. */
export function prefixOf(featureName: string): string {
  return `state.features.${featureName}.`;
}

/** As `prepareFill`, for a record that holds a character's `state`. Each feature that is newer than its save migrates. */
export function prepareCharacterFill(
  record: Pick<Character, "state">,
  savedFields: readonly string[],
  successions: readonly Succession[],
  mayDiffer?: (field: string) => boolean,
): Fill {
  const fields = savedFields.map((field) => {
    const owner = successions.find(({ name }) => field.startsWith(prefixOf(name)));
    return owner ? prefixOf(owner.feature.name) + field.slice(prefixOf(owner.name).length) : field;
  });
  const outdated = successions.filter(({ feature, version }) => version < feature.version);
  const isOutdated = (field: string): boolean =>
    outdated.some(({ feature }) => field.startsWith(prefixOf(feature.name)));
  const fill = prepareFill(record, fields, mayDiffer ?? isOutdated);
  return (owner, saved): void => {
    fill(owner, saved);
    for (const { feature, version } of outdated) {
      feature.migrate?.(
        record.state.features[feature.name],
        version,
        nestFields(fields, saved, prefixOf(feature.name)),
      );
    }
  };
}
