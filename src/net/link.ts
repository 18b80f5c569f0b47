import { checkOptions, checkRange, show } from "../base/check.ts";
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

function checkConditions(caller: string, { latency, jitter, loss, repeats }: SimulatedLinkConditions): void {
  checkRange(`${caller}: latency`, latency, 0, MAX_DELAY, "It is in seconds: pass 0.075, not 75.");
  checkRange(`${caller}: jitter`, jitter, 0, MAX_DELAY, "It is in seconds: pass 0.03, not 30.");
  checkRange(`${caller}: loss`, loss, 0, 1, "It is a share: pass 0.05, not 5.");
  checkRange(`${caller}: repeats`, repeats, 0, 1, "It is a share: pass 0.05, not 5.");
}

function post(link: SimulatedLink, random: Random, bytes: Uint8Array): void {
  const { inFlight } = link;
  const due = link.time + Math.max(0, link.latency + (2 * nextRandom(random) - 1) * link.jitter);
  let at = inFlight.length;
  while (at > 0 && inFlight[at - 1].due > due) at--;
  inFlight.splice(at, 0, { due, bytes });
}

/** A link that delays, loses, repeats and reorders messages, for tests. Only `advanceSimulatedLink` delivers them. */
export function createSimulatedLink(options: SimulatedLinkOptions): SimulatedLink {
  checkOptions("createSimulatedLink", options, ["deliver", "seed", "latency", "jitter", "loss", "repeats"]);
  const { deliver, seed = 1, latency = 0, jitter = 0, loss = 0, repeats = 0 } = options;
  if (typeof deliver !== "function") {
    throw new TypeError(`createSimulatedLink: deliver must be a function of bytes, got ${show(deliver)}.`);
  }
  const random = { seed };
  const send = (bytes: Uint8Array): void => {
    if (nextRandom(random) < link.loss) return;
    post(link, random, bytes);
    if (nextRandom(random) < link.repeats) post(link, random, bytes);
  };
  const link: SimulatedLink = { latency, jitter, loss, repeats, send, deliver, time: 0, inFlight: [] };
  checkConditions("createSimulatedLink", link);
  return link;
}

/** Lets `seconds` pass, and delivers what is then due. */
export function advanceSimulatedLink(link: SimulatedLink, seconds: number): void {
  checkConditions("advanceSimulatedLink", link);
  link.time += checkRange("advanceSimulatedLink: seconds", seconds, 0, Number.MAX_SAFE_INTEGER);
  const waiting = link.inFlight.findIndex(({ due }) => due > link.time + ROUNDING);
  for (const { bytes } of link.inFlight.splice(0, waiting < 0 ? link.inFlight.length : waiting)) link.deliver(bytes);
}
