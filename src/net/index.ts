export {
  type Client,
  type ClientOptions,
  createClient,
  disposeClient,
  receiveFromHost,
} from "./client/client.ts";
export { advanceClient, stepClient } from "./client/step.ts";
export { advanceHost, createHost, type Host, type HostOptions, stepHost } from "./host/host.ts";
export { addPeer, type Peer, type RemovePeerOptions, receiveFromPeer, removePeer } from "./host/peer.ts";
export { castRayAsPeer } from "./host/rewind.ts";
export { getLabel, setLabel } from "./label.ts";
export type { LevelEdit } from "./level/mirror.ts";
export { advanceSimulatedLink, createSimulatedLink, type SimulatedLink, type SimulatedLinkConditions } from "./link.ts";
