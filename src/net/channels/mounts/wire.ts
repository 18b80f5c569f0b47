// The exact state of a mount that a peer drives. It goes only with that of the driver.

import { readValues, type Value } from "../../../base/layout.ts";
import type { Character } from "../../../character/character.ts";
import type { Client } from "../../client/client.ts";
import { type Reader, readUint, type Writer, writeUint } from "../../wire/bytes.ts";
import { type Archetype, type Description, readDescription, writeDescription } from "../../wire/description.ts";
import { readExactState } from "../../wire/state.ts";
import { writeChanges } from "../../wire/values.ts";

export interface MountState {
  readonly id: number;
  readonly description: Description;
  readonly state: readonly Value[];
}

export function writeMountState(writer: Writer, mount: Character, archetype: Archetype): void {
  writeUint(writer, mount.id);
  writeDescription(writer, mount, archetype);
  writeChanges(writer, readValues([], mount.state), archetype.firstState);
}

export function readMountState(reader: Reader, _: number, { world, archetypes }: Client): MountState {
  const id = readUint(reader);
  const description = readDescription(reader, world.features, archetypes);
  return { id, description, state: readExactState(reader, description.archetype) };
}
