// A driver's commands also hold the buttons and axes that only its mounts have.

import type { Character } from "../../character/character.ts";
import type { Feature } from "../../character/features/feature.ts";
import { hasFeatures } from "../../character/features/refit.ts";
import { listDriven } from "../../character/mounts/reins.ts";
import type { Stage } from "../../character/stage.ts";
import { type Reader, readCount, type Writer, writeUint } from "./bytes.ts";
import { joinLayouts } from "./command.ts";
import {
  type Archetype,
  type Description,
  findArchetype,
  readDescription,
  readFeatures,
  writeDescription,
  writeFeatures,
} from "./description.ts";

/** A layout is known by its identity, so each pair is joined once. */
const joined = /* @__PURE__ */ new WeakMap<Archetype, Map<Archetype, Archetype>>();

/** It stays the same if the mount has no control that the driver lacks. */
function addMount(driver: Archetype, mount: Archetype): Archetype {
  const known = joined.get(driver) ?? new Map<Archetype, Archetype>();
  let both = known.get(mount);
  if (both) return both;
  const commands = joinLayouts(driver.commands, mount.commands);
  both = commands === driver.commands ? driver : { ...driver, commands, mounts: [...driver.mounts, mount] };
  joined.set(driver, known.set(mount, both));
  return both;
}

/** That of a peer's character, with the commands of all that it steers. `last` is what it was before, to save a search. */
export function findOwnArchetype(
  archetypes: Archetype[],
  stage: Stage,
  character: Character,
  last?: Archetype,
): Archetype {
  const own =
    last?.mounts.length === 0 && hasFeatures(character, last.features)
      ? last
      : findArchetype(archetypes, character.features);
  if (character.state.groundCharacter === 0) return own;
  return listDriven(stage, character)
    .map(({ features }) => findArchetype(archetypes, features))
    .reduce(addMount, own);
}

export function writeOwnDescription(writer: Writer, character: Character, archetype: Archetype): void {
  writeDescription(writer, character, archetype);
  writeUint(writer, archetype.mounts.length);
  for (const { features } of archetype.mounts) writeFeatures(writer, features);
}

export function readOwnDescription(
  reader: Reader,
  known: ReadonlyMap<string, Feature>,
  archetypes: Archetype[],
): Description {
  const own = readDescription(reader, known, archetypes);
  const mounts = Array.from({ length: readCount(reader) }, () =>
    findArchetype(archetypes, readFeatures(reader, known)),
  );
  return { ...own, archetype: mounts.reduce(addMount, own.archetype) };
}
