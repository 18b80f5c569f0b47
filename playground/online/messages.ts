export const ROOM_NAME = "playground";
/** To the room: the index of the spawn that the player wants to go to. */
export const GO_TO = "goTo";
/** To the room: the point that its NPCs should go to, as `[x, y, z]`. */
export const SEND_NPCS = "sendNpcs";
/** To the room: how many wanderers it should have, up to `MAX_ONLINE_EXTRAS`. */
export const SET_WANDERERS = "setWanderers";
/** To the room: whether the page is showing the NPC overlay. It is answered with `NPC_REPORT`. */
export const ASK_NPCS = "askNpcs";
/** To the room: a `BuildRequest`. What is done comes back as an edit of the level. */
export const BUILD = "build";
/** To a page: why its `BuildRequest` was refused. */
export const BUILD_REFUSED = "buildRefused";
/** To a page: an `NpcReport`. */
export const NPC_REPORT = "npcReport";
/** To a page that shows the overlay, whenever the navigation has changed: the bytes of `packNavigation`. */
export const NAVIGATION = "navigation";

/** Fewer than a page allows itself, because each one is sent to every player. */
export const MAX_ONLINE_EXTRAS = 200;

export interface NpcReport {
  extras: number;
  reasons: string;
  /** Lines for the overlay, if it is shown. */
  plans: number[];
}
