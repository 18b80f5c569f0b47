// The broad phase by which queries and projectiles find characters. It is made when one first looks, and from then on
// only those who have moved since the last look are filed again.

import { addScaled, type Box, clearBox, emptyBox, growBox, padBox, vec3 } from "../../base/vector.ts";
import {
  addToIndex,
  type Boxed,
  type BoxIndex,
  createBoxIndex,
  noteBoxChanged,
  removeFromIndex,
} from "../../collision/box-index.ts";
import type { Character } from "../character.ts";
import type { Stage } from "../stage.ts";

/** Its `reach` holds all that the character has crossed in this tick. */
export interface FiledBody extends Boxed {
  readonly character: Character;
  isStale: boolean;
}

interface Filing {
  readonly index: BoxIndex<FiledBody>;
  /** The first `staleCount` have moved. Emptying a list would give up its room. */
  readonly stale: (FiledBody | null)[];
  staleCount: number;
}

/** Metres that a body may go before the tree is changed for it. */
const MARGIN = 0.5;

const filings: WeakMap<Stage, Filing> = /* @__PURE__ */ new WeakMap();
const end = /* @__PURE__ */ vec3();

function boxBody(box: Box, { state, view, settings: { radius } }: Character): Box {
  clearBox(box);
  for (let i = 0; i < 2; i++) {
    const feet = i === 0 ? view.position : state.position;
    growBox(box, addScaled(end, feet, state.up, radius));
    growBox(box, addScaled(end, feet, state.up, Math.max(radius, state.height - radius)));
  }
  return padBox(box, box, radius);
}

function fileBody(filing: Filing, character: Character): void {
  const body: FiledBody = { id: character.id, reach: boxBody(emptyBox(), character), character, isStale: false };
  addToIndex(filing.index, body);
  character.cache.onMove = (): void => {
    if (!body.isStale) filing.stale[filing.staleCount++] = body;
    body.isStale = true;
  };
}

function refileBody({ index }: Filing, body: FiledBody): void {
  const { character } = body;
  body.isStale = false;
  if (character.isRemoved) {
    removeFromIndex(index, body);
    character.cache.onMove = null;
  } else {
    boxBody(body.reach, character);
    noteBoxChanged(index, body, MARGIN);
  }
}

function createFiling(stage: Stage): Filing {
  const filing: Filing = { index: createBoxIndex(), stale: [], staleCount: 0 };
  filings.set(stage, filing);
  return filing;
}

/** All of a stage's characters, where they are now. */
export function findBodies(stage: Stage): BoxIndex<FiledBody> {
  const filing = filings.get(stage) ?? createFiling(stage);
  const { index, stale } = filing;
  const { characters, isInFeature, step } = stage;
  // A feature may change its body both before and after it looks.
  if (isInFeature) step.character.cache.onMove?.();
  while (filing.staleCount > 0) {
    refileBody(filing, stale[--filing.staleCount] as FiledBody);
    stale[filing.staleCount] = null;
  }
  // Newcomers are nearly always last.
  for (let i = characters.length - 1; index.items.length < characters.length; i--) {
    if (!characters[i].cache.onMove) fileBody(filing, characters[i]);
  }
  if (isInFeature) step.character.cache.onMove?.();
  return index;
}
