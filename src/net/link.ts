import { checkRange } from "../base/check.ts";
import { refuse } from "../base/kinds.ts";
import { mergeOptions, type OptionTable, readOptions } from "../base/options.ts";
import { nextRandom, type Random } from "../base/random.ts";

/** How bad a link is. These may be changed while it runs. */
export interface SimulatedLinkConditions {
  /** Seconds that a message takes, one way. Default 0. */
  latency: number;
  /** Seconds by which that varies, up or down, so that messages overtake each other. Default 0. */
  jitter: number;
  /** The share of messages that are lost, from 0 to 1. Default 0. */
  loss: number;
  /** The share of messages that arrive twice, from 0 to 1. Default 0. */
  repeats: number;
}

/** Where a simulated link leads, and how bad it is at first. */
export interface SimulatedLinkOptions extends Partial<SimulatedLinkConditions> {
  /** Called with each message as it arrives. */
  deliver(bytes: Uint8Array): void;
  /** The same seed loses and delays the same messages. Default 1. */
  seed?: number;
}

/** One direction of a simulated network. */
export interface SimulatedLink extends SimulatedLinkConditions {
  /** Pass it as the `send` of a peer or client. */
  readonly send: (bytes: Uint8Array) => void;
  /** @internal */
  readonly deliver: (bytes: Uint8Array) => void;
  /** @internal Seconds since it was made. */
  time: number;
  /** @internal In order of arrival. */
  readonly inFlight: { due: number; bytes: Uint8Array }[];
}

/** Seconds. A delay of three ticks must be three ticks, however the sum of their lengths rounds. */
const ROUNDING = 1e-7;
const MAX_DELAY = 10;

export const CONDITIONS = {
  latency: {
    default: 0,
    range: [0, MAX_DELAY],
    aka: "lag|delay|ping|rtt|(pkt|simulate)(Lag|Latency)",
    hint: "It is in seconds, one way: pass 0.075, not 75.",
  },
  jitter: {
    default: 0,
    range: [0, MAX_DELAY],
    aka: "(packet|pktLag)(Jitter|Variance)",
    hint: "It is in seconds: pass 0.03, not 30.",
  },
  loss: {
    default: 0,
    range: [0, 1],
    aka: "(packet|pkt)Loss|(loss|drop)Rate",
    hint: "It is a share: pass 0.05, not 5.",
  },
  repeats: { default: 0, range: [0, 1], aka: "duplicate|duplication|pktDup", hint: "It is a share: pass 0.05, not 5." },
} satisfies OptionTable<SimulatedLinkConditions>;

const LINK_OPTIONS = {
  deliver: { aka: "send|onMessage|receive" },
  seed: { default: 1, aka: "randomSeed" },
  ...CONDITIONS,
} satisfies OptionTable<SimulatedLinkOptions>;

function post(link: SimulatedLink, random: Random, bytes: Uint8Array): void {
  const { inFlight } = link;
  const due = link.time + Math.max(0, link.latency + (2 * nextRandom(random) - 1) * link.jitter);
  let at = inFlight.length;
  while (at > 0 && inFlight[at - 1].due > due) at--;
  inFlight.splice(at, 0, { due, bytes });
}

/** A link that delays, loses, repeats and reorders messages, for tests. Only `advanceSimulatedLink` delivers them. */
export function createSimulatedLink(options: SimulatedLinkOptions): SimulatedLink {
  const { deliver, seed, latency, jitter, loss, repeats } = readOptions("createSimulatedLink", options, LINK_OPTIONS);
  if (typeof deliver !== "function") refuse("createSimulatedLink: deliver", "a function of bytes", deliver);
  const random = { seed };
  const send = (bytes: Uint8Array): void => {
    if (nextRandom(random) < link.loss) return;
    post(link, random, bytes);
    if (nextRandom(random) < link.repeats) post(link, random, bytes);
  };
  const link: SimulatedLink = { latency, jitter, loss, repeats, send, deliver, time: 0, inFlight: [] };
  return link;
}

/** Lets `seconds` pass, and delivers what is then due. */
export function advanceSimulatedLink(link: SimulatedLink, seconds: number): void {
  // The game may have changed them.
  mergeOptions("advanceSimulatedLink", link, link, CONDITIONS);
  link.time += checkRange("advanceSimulatedLink: seconds", seconds, 0, Number.MAX_SAFE_INTEGER);
  const waiting = link.inFlight.findIndex(({ due }) => due > link.time + ROUNDING);
  for (const { bytes } of link.inFlight.splice(0, waiting < 0 ? link.inFlight.length : waiting)) link.deliver(bytes);
}
