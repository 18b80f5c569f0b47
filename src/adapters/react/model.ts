// Makes character models for components, once for each file and set of options.
import type { Object3D } from "three";
import { checkNames, type OptionTable } from "../../base/options.ts";
import type { Motion } from "../../motion/index.ts";
import { MODEL_OPTIONS } from "../../pose/model/options.ts";
import {
  type CharacterModel,
  type CharacterModelOptions,
  type CharacterSource,
  createCharacterModel,
  readSource,
} from "../three/character/model.ts";

/** What `<Character>` and `<CharacterView>` draw. The options are for a `model` that is a loaded file. */
export interface ModelProps
  extends Pick<
    CharacterModelOptions<string>,
    "clips" | "builtInClips" | "bones" | "roles" | "table" | "buttons" | "upperBody"
  > {
  /** A model, or a loaded file to make one from. Default: only the children are drawn. */
  model?: CharacterModel<string> | CharacterSource | Object3D;
  /** Metres: the model's `height` option. Default: its own size. */
  modelHeight?: number;
}

const { clips, builtInClips, bones, roles, table, buttons, upperBody } = MODEL_OPTIONS;

export const MODEL_PROPS: OptionTable<ModelProps> = {
  model: { aka: "gltf|avatar|vrm|characterURL", hint: "It takes a model, or what a loader gave." },
  modelHeight: { aka: "(model|avatar)Scale" },
  ...{ clips, builtInClips, bones, roles, table, buttons, upperBody },
};

const models = new WeakMap<object, Map<string, CharacterModel<string>>>();

/** Options as text. three.js's objects are told apart by their ids, so that a list of files may be written in place. */
function describe(
  { animations }: CharacterSource,
  { motion, table, ...options }: CharacterModelOptions<string>,
): string {
  const described = {
    ...options,
    // A game may clone or cut its clips in each render, so their ids would not do.
    own: animations?.map(({ name, duration }) => [name, duration]),
    motion: motion && [motion.name, motion.digest],
    table: typeof table === "function" ? String(table) : table,
    clips: options.clips && identify(options.clips),
  };
  return JSON.stringify(described);
}

function identify(source: unknown): unknown {
  if (typeof source !== "object" || source === null) return source;
  const { uuid, animations, clip, bones } = source as Record<string, unknown>;
  if (uuid) return uuid;
  if (animations ?? clip) return [identify(animations ?? clip), bones];
  return Object.entries(source).map(([key, it]) => [key, identify(it)]);
}

function getModel(loaded: CharacterSource | Object3D, options: CharacterModelOptions<string>): CharacterModel<string> {
  const source = readSource(loaded);
  const key = describe(source, options);
  const model = models.get(source.scene)?.get(key) ?? createCharacterModel(source, options);
  models.set(source.scene, (models.get(source.scene) ?? new Map()).set(key, model));
  return model;
}

/** `createCharacterModel`, once for each file and set of options, however many components ask. */
export function useCharacterModel<Button extends string = never>(
  source: CharacterSource | Object3D,
  options: CharacterModelOptions<Button> = {},
): CharacterModel<Button> {
  checkNames("useCharacterModel", options, MODEL_OPTIONS);
  return getModel(source, options) as CharacterModel<Button>;
}

/** Takes a component's model props from its others. A file is made to play `motion`, if the character already has one. */
export function splitModelProps<Props extends ModelProps>(
  caller: string,
  props: Props,
  motion: Motion<string> | null | undefined,
): [model: CharacterModel<string> | undefined, others: Omit<Props, keyof ModelProps>] {
  const { model, modelHeight, clips, builtInClips, bones, roles, table, buttons, upperBody, ...others } = props;
  const options = { clips, builtInClips, bones, roles, table, buttons, upperBody };
  if (!model) return [undefined, others];
  if (!(model as CharacterModel).motion) {
    return [getModel(model, { ...options, height: modelHeight, motion: motion ?? undefined }), others];
  }
  const [name] = Object.entries({ ...options, modelHeight }).find(([, it]) => it !== undefined) ?? [];
  if (!name) return [model as CharacterModel<string>, others];
  throw new RangeError(`${caller}: \`${name}\` is for a loaded file, but \`model\` is already made. Pass the file.`);
}
