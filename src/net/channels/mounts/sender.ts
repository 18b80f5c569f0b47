import { listDriven } from "../../../character/mounts/reins.ts";
import type { World } from "../../../world/world.ts";
import { type Archetype, findArchetype } from "../../wire/description.ts";
import { hashExactState } from "../../wire/state.ts";
import type { Sender, Stream } from "../channel.ts";
import { writeMountState } from "./wire.ts";

export function createMountSender(world: World): Sender {
  const archetypes: Archetype[] = [];
  const stream: Stream = (writer, { character, exactAt }) => {
    if (exactAt !== world.tick) return 0;
    const mounts = listDriven(world, character);
    for (const mount of mounts) writeMountState(writer, mount, findArchetype(archetypes, mount.features));
    return mounts.length;
  };
  return {
    hashTouched: ({ character }, hash) =>
      character.state.groundCharacter === 0
        ? hash
        : listDriven(world, character).reduce((sum, mount) => hashExactState(mount, sum), hash),
    openStream: () => stream,
  };
}
