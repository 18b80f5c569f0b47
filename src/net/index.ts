export {
  advanceClient,
  type Client,
  type ClientOptions,
  type ClientStats,
  closeClient,
  createClient,
  type Mismatch,
  receiveFromHost,
  stepClient,
} from "./client/client.ts";
export { advanceHost, createHost, type Host, type HostOptions, stepHost } from "./host/host.ts";
export { addPeer, type Peer, type PeerOptions, type PeerStats, receiveFromPeer, removePeer } from "./host/peer.ts";
export { castRayAsPeer, type RewindOptions } from "./host/rewind.ts";
export { getLabel, type Label, setLabel } from "./label.ts";
export { advanceSimulatedLink, createSimulatedLink, type Link, type LinkConditions, type LinkOptions } from "./link.ts";
export type { Refusal } from "./wire/handshake.ts";
