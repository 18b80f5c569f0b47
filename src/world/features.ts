import { checkNames } from "../base/options.ts";
import type { Character } from "../character/character.ts";
import type { Feature } from "../character/features/feature.ts";
import { setMode, WALK } from "../character/features/modes.ts";
import { prepareRefit, refit } from "../character/features/refit.ts";
import { listSettings } from "../character/settings.ts";
import { lendToDrivers } from "./mounts/mounts.ts";
import { checkBetweenTicks, checkFeatures, checkInWorld, type World } from "./world.ts";

function checkChange(caller: string, world: World, character: Character, feature: Feature): void {
  checkBetweenTicks(caller, world);
  checkInWorld(caller, world, character);
  checkFeatures(`${caller}: features`, [feature]);
}

/**
 * Gives a character one more feature, with any of that feature's `settings`. Returns the same character, typed with its
 * new input. If it has the feature already, nothing happens.
 */
export function addFeature<Input, Settings, NewInput extends object, NewSettings extends object>(
  world: World,
  character: Character<Input, Settings>,
  feature: Feature<object, NewInput, NewSettings>,
  settings: Partial<NoInfer<NewSettings>> = {},
): Character<Input & NewInput, Settings & NewSettings> {
  const plain = character as Character;
  const added = feature as Feature;
  checkChange("addFeature", world, plain, added);
  const names = Object.keys(added.settings ?? {});
  const table = listSettings([added]);
  checkNames("addFeature", settings, Object.fromEntries(names.map((name) => [name, table[name]])));
  if (!plain.features.includes(added)) {
    const own = Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));
    refit(plain, prepareRefit("addFeature", plain, [...plain.features, added], own, world));
    world.features.set(added.name, added);
    lendToDrivers(world, plain);
  }
  return character as Character<Input & NewInput, Settings & NewSettings>;
}

/** Takes a feature away, with its state, input and settings, and ends its mode. If it lacks it, nothing happens. */
export function removeFeature(world: World, character: Character, feature: Feature): void {
  checkChange("removeFeature", world, character, feature);
  const { state, features } = character;
  if (!features.includes(feature)) return;
  const kept = features.filter((it) => it !== feature);
  const fitted = prepareRefit("removeFeature", character, kept, {}, world);
  const { height } = state;
  feature.remove?.(character, state.features[feature.name]);
  if (state.height > height) {
    state.heightOwed = state.height - height;
    state.height = height;
  }
  if (!kept.some(({ traits }) => traits.has(state.mode))) setMode(world, character, WALK);
  refit(character, fitted);
}
