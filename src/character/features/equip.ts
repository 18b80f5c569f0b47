// Defines features, and fits them to a new character. It arrives with the first feature, so that a game with none does not bundle it.

import { checkFlag, checkRange, show } from "../../base/check.ts";
import { checkFunction } from "../../base/kinds.ts";
import { cloneRecord } from "../../base/layout.ts";
import { checkNames, type Option, type OptionTable, readOptions } from "../../base/options.ts";
import type { Character } from "../character.ts";
import { allowConditions } from "../conditions.ts";
import { FINITE, SETTINGS } from "../settings.ts";
import type { Stage } from "../stage.ts";
import type { Feature, FeatureDefinition } from "./feature.ts";
import type { LinkOffer } from "./links.ts";
import type { ModeTraits } from "./modes.ts";
import { DEFAULT_TRAITS } from "./modes.ts";
import { CUES } from "./roster.ts";
import { createRunner } from "./runner.ts";

const MAX_BUTTONS = 30;

const OFFER: OptionTable<LinkOffer> = {
  kind: {},
  along: {},
  findReach: { check: checkFunction, aka: "(get)?Reach|range", hint: "It is a function that gives { up, across }." },
  press: { check: checkFunction, aka: "perform|steer|execute" },
};

const DEFINITION: OptionTable<FeatureDefinition> = {
  name: {},
  version: {},
  priority: {},
  state: { aka: "initialState" },
  input: { aka: "buttons" },
  settings: { aka: "defaults|options|config" },
  bindings: {},
  ranges: {},
  aka: {},
  modes: {},
  start: { aka: "preUpdate" },
  steer: {
    aka: "update|fixedUpdate|physicsProcess|tick|step",
    hint: "The phases of a tick are start, steer, move and finish.",
  },
  move: {},
  finish: { aka: "lateUpdate|postUpdate" },
  remove: { aka: "onRemove|onDestroy|dispose" },
  isIdle: {},
  wakesOn: { aka: "wakeOn" },
  shared: { aka: "replicated" },
  findHandhold: {},
  findTiming: {},
  findCycle: {},
  links: { aka: "offMeshLinks|navigation" },
  crawl: {},
  describe: {},
  migrate: {},
};

/** Their defaults are in `DEFAULT_TRAITS`. */
const TRAITS: OptionTable<ModeTraits> = {
  priority: { range: [-Infinity, Infinity] },
  isOnFoot: { aka: "onFoot|grounded" },
  isHeldUp: { aka: "heldUp" },
  climbs: { aka: "climbing|isClimbing" },
  swims: { aka: "swimming|isSwimming" },
  mantles: {},
  refillsJumps: { aka: "resetsJumps" },
  isInterruptible: { aka: "interruptible" },
  canCrouch: {},
  staysLow: {},
};

function checkUnique(caller: string, features: readonly Feature[], world: Stage | undefined): void {
  for (const [i, feature] of features.entries()) {
    const { name } = feature;
    if (features.findIndex((it) => it.name === name) < i) {
      throw new RangeError(`${caller}: the feature ${show(name)} is listed twice. List each once.`);
    }
    const known = world?.features.get(name);
    if (known && known !== feature && world?.characters.some((it) => it.features.includes(known))) {
      throw new RangeError(
        `${caller}: another feature called ${show(name)} is in use in this world. ` +
          "Share one feature between characters, or give each its own name.",
      );
    }
  }
}

/** Adds its features' state, input and default settings to a new character. */
function equip(caller: string, character: Character, world: Stage | undefined): void {
  const { features, input, state, settings } = character;
  checkUnique(caller, features, world);
  if (world) allowConditions(world);
  for (const feature of features) {
    Object.assign(settings, feature.settings);
    // Sealed, because a field that was not declared would be neither saved nor predicted.
    Object.assign(state.features, { [feature.name]: Object.seal(cloneRecord(feature.state ?? {})) });
  }
  const inputsOf = (type: string): string[] => Object.keys(input).filter((key) => typeof input[key as "jump"] === type);
  character.buttons = inputsOf("boolean");
  character.axes = inputsOf("number");
  if (character.buttons.length > MAX_BUTTONS) {
    throw new RangeError(
      `${caller}: the features have ${character.buttons.length} buttons, over the limit of ${MAX_BUTTONS}.`,
    );
  }
  character.runner = createRunner(character);
}

function buildSettings(features: readonly Feature[]): OptionTable {
  const table: Record<string, Option> = { ...SETTINGS };
  for (const { settings = {}, aka } of features) {
    for (const [key, first] of Object.entries(settings)) {
      table[key] ??= {
        aka: aka?.[key]?.map((name) => name.replace(/[\W_]/g, "")).join("|"),
        ...(typeof first === "number" ? { range: FINITE } : { check: checkFlag }),
      };
    }
  }
  for (const { ranges = {} } of features) {
    for (const [key, range] of Object.entries(ranges)) {
      if (range && table[key]?.range === FINITE) table[key] = { ...table[key], range };
    }
  }
  return table;
}

/** A game may configure a character on every tick. Each list is kept with a copy, since a game's own may be edited. */
const settingTables = new WeakMap<object, { features: readonly Feature[]; table: OptionTable }>();

function listSettings(features: readonly Feature[]): OptionTable {
  const known = settingTables.get(features);
  if (known?.features.length === features.length && known.features.every((it, i) => it === features[i]))
    return known.table;
  const table = buildSettings(features);
  settingTables.set(features, { features: [...features], table });
  return table;
}

/** A definition may be a copy of a feature, whose `modes` are only names by then. */
function readModes({
  name,
  modes = [],
  traits,
}: Pick<FeatureDefinition, "name" | "modes"> & Partial<Pick<Feature, "traits">>): Map<string, ModeTraits> {
  const given: [string, Partial<ModeTraits>][] = Array.isArray(modes)
    ? modes.map((mode) => [mode, traits?.get(mode) ?? {}])
    : Object.entries(modes);
  return new Map(
    given.map(([mode, own]) => {
      const caller = `defineFeature: mode ${show(mode)} of ${show(name)}`;
      return [mode, readOptions(caller, own, TRAITS, { ...DEFAULT_TRAITS })];
    }),
  );
}

function readPriority(
  { name, priority, modes = [] }: FeatureDefinition,
  traits: Feature["traits"],
): number | undefined {
  if (priority !== undefined) checkRange(`defineFeature: the priority of ${show(name)}`, priority, -Infinity, Infinity);
  const declaresTraits = !Array.isArray(modes) && traits.size > 0;
  return priority ?? (declaresTraits ? Math.max(...[...traits.values()].map((it) => it.priority)) : undefined);
}

/** Any other input would be one object shared by every character, and be neither saved nor sent. */
function checkInput({ name, input = {}, bindings = {} }: FeatureDefinition): void {
  const stray = Object.keys(bindings).find((key) => typeof Reflect.get(input, key) !== "boolean");
  if (stray !== undefined) {
    throw new RangeError(`defineFeature: ${show(name)} binds ${show(stray)}, which is no button of its input.`);
  }
  for (const [key, first] of Object.entries(input)) {
    if (typeof first === "boolean" || typeof first === "number") continue;
    throw new TypeError(
      `defineFeature: input.${key} of ${show(name)} must be a boolean or a number, got ${show(first)}. ` +
        "For a direction use input.aim, or declare a number for each axis.",
    );
  }
}

function checkCues({ name, wakesOn, isIdle }: FeatureDefinition): void {
  if (wakesOn === undefined) return;
  if (!Array.isArray(wakesOn) || !wakesOn.every((cue) => Object.hasOwn(CUES, cue))) {
    const known = Object.keys(CUES).map(show).join(", ");
    throw new RangeError(`defineFeature: wakesOn of ${show(name)} must be a list of ${known}, got ${show(wakesOn)}.`);
  }
  if (!isIdle) {
    throw new TypeError(`defineFeature: ${show(name)} has wakesOn, so give it isIdle too, to say when it may rest.`);
  }
}

function checkOffer(caller: string, offer: LinkOffer): void {
  const { along } = readOptions(caller, offer, OFFER);
  if (along === undefined || along === "wall" || along === "cable") return;
  throw new RangeError(`${caller}: along must be "wall" or "cable", or left out, got ${show(along)}.`);
}

function checkWays({ name, links = [], crawl, input = {} }: FeatureDefinition): void {
  if (!Array.isArray(links) || !links.every((offer) => typeof offer?.kind === "string")) {
    throw new TypeError(`defineFeature: links of ${show(name)} must be a list of { kind, ... }, got ${show(links)}.`);
  }
  for (const offer of links) checkOffer(`defineFeature: the link ${show(offer.kind)} of ${show(name)}`, offer);
  if (crawl && (typeof Reflect.get(input, crawl.button) !== "boolean" || typeof crawl.findHeight !== "function")) {
    throw new TypeError(`defineFeature: crawl of ${show(name)} needs a button of its input, and findHeight.`);
  }
}

/** Makes a feature, which characters list in `features`. */
export function defineFeature<State extends object, Input extends object = object, Settings extends object = object>(
  definition: FeatureDefinition<State, Input, Settings>,
): Feature<State, Input, Settings> {
  checkNames("defineFeature", definition, DEFINITION);
  if (typeof definition.name !== "string" || !Number.isInteger(definition.version)) {
    throw new TypeError("defineFeature: a feature needs a name, and a version that is a whole number.");
  }
  const stray = definition.shared?.find((key) => !(key in (definition.state ?? {})));
  if (stray !== undefined) {
    throw new RangeError(`defineFeature: ${show(definition.name)} shares ${show(stray)}, which is not in its state.`);
  }
  checkInput(definition as FeatureDefinition);
  checkCues(definition as FeatureDefinition);
  checkWays(definition as FeatureDefinition);
  const { settings, input, ranges = {} } = definition as FeatureDefinition;
  for (const [key, range] of Object.entries(ranges)) {
    const first = ({ ...input, ...settings } as Record<string, unknown>)[key];
    if (range && first !== undefined)
      checkRange(`defineFeature: the first value of ${key}`, first, ...range, "See `ranges`.");
  }
  const traits = readModes(definition);
  const priority = readPriority(definition as FeatureDefinition, traits);
  return Object.assign(definition, { equip, listSettings, priority, traits, modes: [...traits.keys()] });
}
