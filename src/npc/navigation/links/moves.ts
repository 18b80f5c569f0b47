// Reads what a character's features offer navigation, and works their buttons.

import { checkRange, show } from "../../../base/check.ts";
import { checkNames } from "../../../base/options.ts";
import type { Character } from "../../../character/character.ts";
import type { Feature } from "../../../character/features/feature.ts";
import type { LinkOffer, LinkProgress, LinkReach } from "../../../character/features/links.ts";
import type { CharacterSettings } from "../../../character/settings.ts";
import type { NavigationLink } from "../mesh.ts";

/** An offer, and the feature that makes it. */
export interface Move {
  readonly feature: Feature;
  readonly offer: LinkOffer;
}

/** The button that keeps a move from taking hold by itself. Followers hold it, and an offer lets go of it. */
const PASS_BY = "passBy";

/** Metres per second squared. With less, a flight would have no end. */
export const MIN_GRAVITY = 1e-3;

export function listMoves(features: readonly Feature[]): Move[] {
  return features.flatMap((feature) => (feature.links ?? []).map((offer) => ({ feature, offer })));
}

/** The move that a link is taken by, if the character has it. Its feature is the first that the link needs. */
export function findLinkMove({ features }: Character, { kind, needs }: NavigationLink): Move | undefined {
  const feature = needs && features.find(({ name }) => name === needs[0]);
  const offer = feature?.links?.find((it) => it.kind === kind);
  return offer && { feature: feature as Feature, offer };
}

export function readReach({ offer }: Move, settings: CharacterSettings, gravity: number): Required<LinkReach> {
  const { up = 0, across = 0, glideRatio = 0 } = offer.findReach?.(settings, gravity) ?? {};
  return { up, across, glideRatio };
}

/** Throws if what features say of their moves, for a body, is not in metres. */
export function checkMoves(
  caller: string,
  features: readonly Feature[],
  settings: CharacterSettings,
  gravity: number,
): void {
  for (const { feature, offer } of listMoves(features)) {
    const source = `${caller}: findReach of ${show(feature.name)}`;
    const reach = offer.findReach?.(settings, gravity) ?? {};
    checkNames(source, reach, {
      up: { aka: "height|rise" },
      across: { aka: "distance|range|forward" },
      glideRatio: {},
    });
    for (const [name, metres] of Object.entries(readReach({ feature, offer }, settings, gravity)))
      checkRange(`${source}: ${name}`, metres, -Infinity, Infinity, "It is in metres.");
  }
  for (const { name, crawl } of features) {
    if (!crawl) continue;
    checkRange(`${caller}: findHeight of ${show(name)}`, crawl.findHeight(settings), 0, Infinity, "It is in metres.");
  }
}

/** Metres that a body is tall when it crawls, or its full height if it cannot. */
export function findLowestHeight(features: readonly Feature[], settings: CharacterSettings): number {
  let height = settings.height;
  for (let i = 0; i < features.length; i++)
    height = Math.min(height, features[i].crawl?.findHeight(settings) ?? height);
  return height;
}

export function holdCrawl({ features, input }: Character): void {
  for (const { crawl } of features) if (crawl) Reflect.set(input, crawl.button, true);
}

export function holdPassBy({ input }: Character): void {
  if (PASS_BY in input) input[PASS_BY] = true;
}

/** Lets go of every button that following a path may press, but jump. */
export function releaseMoves({ features, input }: Character): void {
  for (const feature of features) {
    if (!feature.links && !feature.crawl) continue;
    for (const name in feature.input) {
      if (name !== PASS_BY && Reflect.get(input, name) === true) Reflect.set(input, name, false);
    }
  }
}

/** Lets a move press its buttons. A jump counts only as it goes down, so one that is still held is let go first. */
export function pressMove({ feature, offer }: Move, { input, state }: Character, progress: LinkProgress): void {
  const wasJumping = input.jump;
  offer.press?.(input, progress, state.features[feature.name]);
  if (!wasJumping && (state.buttons & 1) !== 0) input.jump = false;
}
