// What a world knows of the host that serves it: clients run ahead, so they need notice of a move.

import type { PartKey, WorldPart } from "../part.ts";

export interface HostPart extends WorldPart {
  /** The ticks from now that clients will have predicted by the time that they hear of a change. */
  findNotice(): number;
}

export const HOST_PART: PartKey<HostPart> = { name: "host" };
