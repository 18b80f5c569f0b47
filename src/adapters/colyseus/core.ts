import { importPeers } from "./peers.ts";

/** The server's half of Colyseus. */
export const core: typeof import("@colyseus/core") = await importPeers(
  "surefoot/colyseus",
  ["core", "ws-transport"],
  () => import("@colyseus/core"),
);
