// Bundlers for browsers get client.ts in place of this file.
export * from "./client.ts";
export type { Player } from "./player.ts";
export { SurefootRoom } from "./room.ts";
