export type { Label } from "../world/label.ts";
export {
  type Client,
  type ClientOptions,
  type ClientStats,
  createClient,
  disposeClient,
  type PredictionMismatch,
  receiveFromHost,
} from "./client/client.ts";
export { advanceClient, stepClient } from "./client/step.ts";
export { advanceHost, createHost, type Host, type HostOptions, stepHost } from "./host/host.ts";
export { addPeer, type Peer, type PeerOptions, type PeerStats, receiveFromPeer, removePeer } from "./host/peer.ts";
export { castRayAsPeer, type RewindOptions } from "./host/rewind.ts";
export { getLabel, setLabel } from "./label.ts";
export {
  advanceSimulatedLink,
  createSimulatedLink,
  type SimulatedLink,
  type SimulatedLinkConditions,
  type SimulatedLinkOptions,
} from "./link.ts";
export type { Refusal } from "./wire/handshake.ts";
