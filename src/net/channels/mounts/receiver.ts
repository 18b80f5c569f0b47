// A mount that the player drives stays among the remotes, but is predicted in place of being played back.

import { readValues, type Value } from "../../../base/layout.ts";
import { copyVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { hasFeatures } from "../../../character/features/refit.ts";
import { applyDescription, fitFeatures, takeState } from "../../client/characters.ts";
import type { Client, PredictionMismatch } from "../../client/client.ts";
import {
  type Attitude,
  createDrawn,
  type Drawn,
  fade,
  hideJump,
  hideTurn,
  noteAttitude,
  noteDrawn,
} from "../../client/fade.ts";
import type { Remote } from "../../client/remotes.ts";
import { findDifference, hashExactState } from "../../wire/state.ts";
import { areSameValues } from "../../wire/values.ts";
import type { Receiver, Rollback } from "../channel.ts";
import type { MountState } from "./wire.ts";

interface Driven {
  readonly remote: Remote;
  /** Its predicted state after each snapshot's tick that the host has yet to answer. */
  readonly history: Map<number, readonly Value[]>;
  readonly drawn: Drawn;
  /** How it stood as the last rewind began. */
  readonly before: Attitude & { readonly position: Vec3; lift: number };
}

function startDriving({ world }: Client, remote: Remote): Driven {
  const drawn = createDrawn();
  noteDrawn(drawn, remote.character, world.tickRate);
  // One that has never been shown has nowhere to fade from.
  if (!remote.reached) drawn.teleports = -1;
  remote.isPredicted = true;
  return { remote, history: new Map(), drawn, before: { position: vec3(), up: vec3(), yaw: 0, lift: 0 } };
}

/** Playback takes it up again where it was a little in the past, and hides the difference. */
function stopDriving({ remote }: Driven): void {
  const { state } = remote.character;
  Object.assign(remote, { isPredicted: false, reached: null, shared: [] });
  state.hold = "remote";
  state.driver = 0;
}

function compare({ remote, history }: Driven, actual: MountState, tick: number): PredictionMismatch | "stale" | null {
  const { character } = remote;
  const { archetype, settings } = actual.description;
  const predicted = history.get(tick);
  if (!predicted || !hasFeatures(character, archetype.features)) return "stale";
  const difference = findDifference(archetype, predicted, actual.state);
  if (difference) return { tick, ...difference, field: `mount.${difference.field}` };
  return areSameValues(readValues([], settings), readValues([], character.settings)) ? null : "stale";
}

function noteBefore({ remote: { character }, before }: Driven): void {
  copyVec3(before.position, character.state.position);
  noteAttitude(before, character);
  before.lift = character.view.lift;
}

function adopt(client: Client, { remote }: Driven, { description, state }: MountState): void {
  const { character } = remote;
  fitFeatures(character, description.archetype.features, description);
  applyDescription(character, description);
  remote.archetype = description.archetype;
  takeState(client.world, character, state);
}

export function createMountReceiver(client: Client): Receiver<MountState> {
  /** In the host's order: the player's own mount first. */
  let driven: readonly Driven[] = [];
  let newest: readonly MountState[] = [];

  function takeOver(): void {
    const next = newest.flatMap((entry) => {
      const remote = client.followed.get(entry.id);
      if (!remote) return [];
      const it = driven.find((known) => known.remote === remote) ?? startDriving(client, remote);
      noteBefore(it);
      adopt(client, it, entry);
      return it;
    });
    for (const it of driven) if (!next.includes(it)) stopDriving(it);
    driven = next;
  }

  const rollback: Rollback = {
    get characters() {
      return driven.map(({ remote }) => remote.character).reverse();
    },
    record(tick, hash) {
      let sum = hash;
      for (const { remote, history } of driven) {
        history.set(tick, readValues([], remote.character.state));
        sum = hashExactState(remote.character, sum);
      }
      return sum;
    },
    check(tick, isExact) {
      for (const { history } of driven) for (const at of history.keys()) if (at < tick) history.delete(at);
      if (!isExact) return null;
      const isSameSet =
        newest.length === driven.length && newest.every(({ id }, i) => id === driven[i].remote.character.id);
      return isSameSet ? (driven.map((it, i) => compare(it, newest[i], tick)).find(Boolean) ?? null) : "stale";
    },
    rewind(tick, isExact) {
      if (isExact) return takeOver();
      for (const it of driven) {
        noteBefore(it);
        const state = it.history.get(tick);
        if (state) takeState(client.world, it.remote.character, state);
      }
    },
    afterReplay() {
      for (const { remote, before } of driven) {
        hideJump(remote.character, before.position);
        hideTurn(remote.character, before);
        remote.character.view.lift = before.lift;
      }
    },
  };

  return {
    rollback,
    receive(entries) {
      newest = entries;
      // The game or the host may have removed one meanwhile.
      if (driven.some(({ remote }) => remote.character.isRemoved))
        driven = driven.filter(({ remote }) => !remote.character.isRemoved);
    },
    afterStep() {
      for (const { remote, drawn } of driven) {
        fade(drawn, remote.character, client.world.tickRate);
        noteDrawn(drawn, remote.character, client.world.tickRate);
      }
    },
    close() {
      for (const it of driven) stopDriving(it);
      driven = [];
    },
  };
}
