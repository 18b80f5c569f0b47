import { refuse } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { countSteps, type Heading, headingOf } from "../directions.ts";
import { checkGrid, checkWalker } from "../maps/places.ts";
import { spacing } from "../settings.ts";
import { finishOrder, floorOfEntry, settle, standAt, trailEntry } from "../step.ts";
import type { Grid, Party, TrailEntry, Walker } from "../types.ts";

/** What `createParty` takes. */
export interface PartyOptions {
  /** Steps between one member and the next, from 1 to 64. Default: the grid's `partySpacing`. */
  spacing?: number;
}

const PARTY_OPTIONS: OptionTable<PartyOptions> = {
  spacing: { check: spacing, aka: "partySpacing|distance|gap", hint: "It counts steps." },
};

/**
 * Makes the first walker a leader and the rest its followers, `spacing` steps apart. With a spacing of 1, those who
 * already stand in line stay there. The rest join the last of them.
 */
export function createParty(grid: Grid, members: readonly Walker[], options: PartyOptions = {}): Party {
  if (!Array.isArray(members) || members.length === 0) refuse("createParty: members", "a list of walkers", members);
  const filled = readOptions("createParty", options, PARTY_OPTIONS, { spacing: grid.settings.partySpacing });
  for (const [i, walker] of members.entries()) checkRecruit("createParty", grid, walker, members.slice(0, i));

  const leader: Walker = members[0];
  const trail = traceLine(filled.spacing === 1 ? members : [leader]);
  const party: Party = {
    id: grid.nextId++,
    members: [leader],
    spacing: filled.spacing,
    trail,
    cursors: [trail.length - 1],
  };
  grid.parties.push(party);
  lineUp(grid, party, [...members]);
  return party;
}

/** A trail, oldest first, through as many members as stand each beside the one before. */
function traceLine(members: readonly Walker[]): TrailEntry[] {
  const trail = [trailEntry(members[0], members[0].state.facing)];
  for (const member of members.slice(1)) {
    const [ahead] = trail;
    const [x, y] = [ahead.x - member.state.tile.x, ahead.y - member.state.tile.y];
    if (member.floor !== members[0].floor || countSteps(members[0].settings.directions, x, y) !== 1) break;
    ahead.direction = (headingOf(x, y) as Heading).name;
    trail.unshift(trailEntry(member, member.state.facing));
  }
  return trail;
}

/** Adds a follower at the back. */
export function addToParty(grid: Grid, party: Party, walker: Walker): void {
  checkParty("addToParty", grid, party);
  checkRecruit("addToParty", grid, walker, party.members);
  lineUp(grid, party, [...party.members, walker]);
}

/** Leaves a member standing where it is. Those behind move up, so the second takes over from a leader. */
export function removeFromParty(grid: Grid, party: Party, walker: Walker): void {
  checkParty("removeFromParty", grid, party);
  if (!party.members.includes(walker)) throw new RangeError("removeFromParty: the walker is not in this party.");
  if (party.members.length === 1) throw new RangeError("removeFromParty: a party needs a leader. Use disposeParty.");
  leaveParty(grid, party, walker);
}

/** Puts the same members in another order. Each goes to the tile of its new position. */
export function reorderParty(grid: Grid, party: Party, members: readonly Walker[]): void {
  checkParty("reorderParty", grid, party);
  if (members?.length !== party.members.length || !party.members.every((member) => members.includes(member))) {
    refuse("reorderParty: members", `the party's own ${party.members.length}, each once`, members);
  }
  lineUp(grid, party, [...members]);
}

/** Frees every member where it stands. */
export function disposeParty(grid: Grid, party: Party): void {
  checkParty("disposeParty", grid, party);
  for (const member of party.members) member.party = null;
  party.members = [];
  grid.parties = grid.parties.filter((other) => other !== party);
}

export function leaveParty(grid: Grid, party: Party, walker: Walker): void {
  const others = party.members.filter((member) => member !== walker);
  if (others.length === 0) disposeParty(grid, party);
  else lineUp(grid, party, others);
  walker.party = null;
}

function checkParty(caller: string, grid: Grid, party: Party): void {
  checkGrid(caller, grid);
  if (!grid.parties.includes(party))
    throw new TypeError(`${caller}: the party is not on this grid. It may have been disposed of.`);
}

function checkRecruit(caller: string, grid: Grid, walker: Walker, members: readonly Walker[]): void {
  checkWalker(caller, grid, walker);
  if (walker.party || members.includes(walker)) throw new RangeError(`${caller}: the walker is already in a party.`);
  const { maxPartySize } = grid.settings;
  if (members.length >= maxPartySize)
    throw new RangeError(`${caller}: a party holds at most ${maxPartySize}. See maxPartySize.`);
  checkSprite(caller, grid, walker.settings.descriptor, members);
}

export function checkSprite(caller: string, grid: Grid, descriptor: number | null, members: readonly Walker[]): void {
  if (descriptor === null) return;
  const kind = grid.settings.sprites?.descriptors[descriptor].kind;
  if (kind !== "walker")
    throw new RangeError(`${caller}: descriptor ${descriptor} is an ${kind}. Only walkers join a party.`);
  if (members.some((member) => member.settings.descriptor === descriptor)) {
    throw new RangeError(`${caller}: descriptor ${descriptor} is already in the party.`);
  }
}

/** Sizes the ring for new members, keeping as much of the trail as fits, and stands each at its cursor. */
function lineUp(grid: Grid, party: Party, members: Walker[]): void {
  const { trail: old, members: before } = party;
  const [head] = party.cursors;
  const slots = party.spacing * (members.length - 1) + 1;
  party.trail = Array.from({ length: slots }, (_, slot) => {
    const age = Math.min((slots - slot) % slots, old.length - 1);
    return old[(head - age + old.length) % old.length];
  });
  party.cursors = members.map((_, i) => (slots - party.spacing * i) % slots);
  party.members = members;

  if (members[0] !== before[0]) handOver(grid, before[0], members[0]);
  members.forEach((member, i) => {
    member.party = party;
    if (member === before[i]) return;
    const entry = party.trail[party.cursors[i]];
    finishOrder(grid, member, "cancelled");
    standAt(grid, member, floorOfEntry(before[0], entry), entry.x, entry.y);
    Object.assign(member.state, { facing: entry.direction, moving: false, remaining: 0 });
  });
}

/** Ends the old leader's step for everyone, since followers keep time by it. */
function handOver(grid: Grid, from: Walker, to: Walker): void {
  for (const { state } of [from, ...(from.party?.members ?? [])])
    Object.assign(state, { stepping: false, remaining: 0 });
  settle(grid, from);
  to.input = from.input;
  from.input = 0;
  if (grid.camera.target === from) grid.camera.target = to;
}
