// What a peer has heard of each entry of a channel, when its snapshots may leave entries out.
import { distance, type Vec3 } from "../../base/vector.ts";
import type { Share } from "../channels/channel.ts";
import type { Writer } from "../wire/bytes.ts";
import { type Claim, createClaim } from "./allot.ts";

/** The snapshot that entries are being offered for. */
export interface Offering {
  readonly tick: number;
  readonly interval: number;
  /** The newest snapshot that the client has confirmed. */
  readonly confirmed: number;
  /** Where the peer's character is. */
  readonly origin: Readonly<Vec3>;
  readonly entries: Writer;
}

/** With no budget every snapshot has every entry, so one share serves all peers and channels. */
export const wholeShare: Share & { oldest: number } = {
  isLimited: false,
  oldest: -1,
  findHeard: () => wholeShare.oldest,
  offer(): void {},
};

/** The share for one snapshot. `claims` are the channel's by id, and each that is offered is added to `offered`. */
export function openShare(offering: Offering, claims: Map<number, Claim>, offered: Claim[]): Share {
  const { tick, interval, confirmed, origin, entries } = offering;
  let oldest = confirmed;
  let start = entries.at;
  for (const [id, claim] of claims) {
    // One that was not offered last time had nothing more to say.
    if (claim.offeredAt < 0) claims.delete(id);
    else oldest = Math.min(oldest, claim.heard);
    claim.offeredAt = -1;
  }
  return {
    isLimited: true,
    oldest,
    findHeard: (id) => claims.get(id)?.heard ?? confirmed,
    offer(id, position): void {
      const claim = claims.get(id) ?? createClaim(confirmed, tick - interval);
      claims.set(id, claim);
      claim.distance = (position && distance(position, origin)) || 0;
      claim.start = start;
      claim.size = entries.at - start;
      claim.offeredAt = tick;
      start = entries.at;
      offered.push(claim);
    },
  };
}
