// The bindings that features bring for their own buttons. A button with none is the game's to bind or to write.
import type { ButtonBinding, Feature } from "../../character/features/feature.ts";
import type { Intent } from "../devices/device.ts";

export type Bindings = Readonly<Record<string, ButtonBinding>>;

const NO_FEATURES: readonly Feature[] = [];

/** By a character's own features, and then by those of the mount that it drives. */
const known = /* @__PURE__ */ new WeakMap<readonly Feature[], WeakMap<readonly Feature[], Bindings>>();

/** A new record comes only with a new list of features, so a device can tell a change by that. */
export function offerBindings(
  intent: Intent,
  features: readonly Feature[],
  driven: readonly Feature[] = NO_FEATURES,
): void {
  const byMount = known.get(features) ?? new WeakMap<readonly Feature[], Bindings>();
  const bindings: Bindings =
    byMount.get(driven) ?? Object.assign({}, ...[...driven, ...features].map((it) => it.bindings));
  if (intent.bindings === bindings) return;
  known.set(features, byMount.set(driven, bindings));
  for (const name in intent.bindings) delete intent.buttons[name];
  intent.bindings = bindings;
}

/** What the features ask of one device, without the buttons that the game has bound, and the places that it has used. */
export function listOffered<Field extends "key" | "padButton">(
  bindings: Bindings | undefined,
  field: Field,
  given: Readonly<Record<string, unknown>>,
): [name: string, place: NonNullable<ButtonBinding[Field]>][] {
  const taken = Object.values(given).flat();
  return Object.entries(bindings ?? {}).flatMap(([name, { [field]: place }]) =>
    place === undefined || name in given || taken.includes(place) ? [] : [[name, place]],
  );
}
