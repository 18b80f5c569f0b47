// Which moving mesh or character another is measured from. In any other frame it would be seen to trail that.

import { isZeroVec3 } from "../../base/vector.ts";
import { findGroundMesh } from "../../character/cache.ts";
import type { Character } from "../../character/character.ts";
import { getModeTraits } from "../../character/features/modes.ts";
import { findCharacterIndex } from "../../character/stage.ts";
import type { Host } from "./host.ts";
import type { Track } from "./tracks.ts";

/** The track of the character that carries one, or null. A frozen body stays where it is when a head goes from under it. */
export function findCarrier({ world, tracks }: Host, { state }: Character): Track | null {
  if (state.groundCharacter === 0 || state.hold === "frozen") return null;
  const track = tracks[findCharacterIndex(world, state.groundCharacter)];
  return track?.character.id === state.groundCharacter ? track : null;
}

/** The platform that carried a character in the tick before, by itself or by way of others. */
export function findLastPlatform({ tracks }: Host, track: Track): number {
  let lowest = track;
  for (let left = tracks.length; lowest.carrier && left > 0; left--) lowest = lowest.carrier;
  return lowest.latest.platform;
}

/** The id of the mesh that carries a character, or that it has jumped from, or 0. The track is of the tick before. */
export function findPlatform(host: Host, track: Track): number {
  const { world } = host;
  const { character, latest } = track;
  const { support, hold, teleports, mode, groundMesh, groundVelocity, carrier } = character.state;
  if (hold === "frozen") return 0;
  if (support !== "air" || hold === "attached") return findGroundMesh(world, character)?.motion ? groundMesh : 0;
  if (carrier !== 0) return carrier;
  // One that jumps off a mesh, or lets go of it, keeps its velocity until something else holds it up.
  const staysOn = !getModeTraits(character).isHeldUp && (mode === latest.mode || !isZeroVec3(groundVelocity));
  return teleports === latest.teleports && staysOn ? findLastPlatform(host, track) : 0;
}
