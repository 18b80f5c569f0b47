import type { Character } from "../character/character.ts";
import type { Crate } from "../world/crates/crate.ts";
import { checkLabel, type Label, readLabel, writeLabel } from "../world/label.ts";
import type { Projectile } from "../world/projectiles/projectile.ts";

/**
 * Replaces the label of one of the host's characters, crates or projectiles. Clients have it with the next snapshot, and saves
 * keep it.
 */
export function setLabel(subject: Character | Crate | Projectile, label: Label): void {
  if (!(subject?.state?.position && subject.settings)) {
    throw new TypeError(
      "setLabel: the first argument must be a character or a projectile. For an NPC, pass npc.character.",
    );
  }
  writeLabel(subject, checkLabel(label));
}

/** A label, on the host or a client. It is empty until one is set, and a new object whenever it changes. */
export function getLabel(subject: Character | Crate | Projectile): Label {
  return readLabel(subject);
}
