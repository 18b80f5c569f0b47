import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, type Ref, useEffect, useImperativeHandle, useRef } from "react";
import { type Group, Quaternion, Vector3 } from "three";
import { checkNames, type OptionTable, readOptions } from "../../base/options.ts";
import type { Character } from "../../index.ts";
import { findMotion } from "../../motion/index.ts";
import { dismiss } from "../../pose/crowd/members.ts";
import { CROWD_OPTIONS, type CrowdSettings } from "../../pose/crowd/options.ts";
import { type CharacterViewOptions, VIEW_OPTIONS } from "../../pose/view.ts";
import type { CharacterModel } from "../three/character/model.ts";
import {
  createCharacterViews,
  disposeCharacterViews,
  type CharacterViews as Handle,
  updateCharacterViews,
} from "../three/character/views.ts";
import { COMPONENT } from "./collision/tracker.ts";
import { MODEL_PROPS, type ModelProps, splitModelProps } from "./model.ts";
import { useChangedProps, useOwned } from "./owned.ts";
import { placeInWorld } from "./place.ts";
import { ORDER, useRuntime } from "./world.tsx";

/** A model, or a loaded file to make one from. */
type AnyModel = ModelProps["model"];

/** For `<CharacterViews>`. */
export interface CharacterViewsProps extends CharacterViewOptions, Partial<CrowdSettings>, Omit<ModelProps, "model"> {
  /** A model or a loaded file for all, or a function that gives each character's. With null, it is asked again later. */
  model: AnyModel | ((character: Character) => AnyModel | null);
  /** Gets the views, as for `setCharacterTint`, or null before they exist. */
  ref?: Ref<Handle | null>;
}

const OPTIONS = { ...VIEW_OPTIONS, ...CROWD_OPTIONS };
const PROPS: OptionTable<CharacterViewsProps> = { ...MODEL_PROPS, ...OPTIONS, ref: {} };

const ORIGIN = /* @__PURE__ */ new Vector3();
const UNTURNED = /* @__PURE__ */ new Quaternion();

/** Has the characters that `isStale` picks drawn afresh, if they still have a model. They keep what they wear. */
function redraw({ crowd }: Handle, isStale: (character: Character) => boolean): void {
  if (crowd) dismiss(crowd.drawn, ({ character }) => isStale(character));
}

function findModel(props: CharacterViewsProps, character: Character): CharacterModel<string> | undefined {
  const model = typeof props.model === "function" ? props.model(character) : props.model;
  return splitModelProps("<CharacterViews>", { ...props, model: model ?? undefined }, findMotion(character))[0];
}

/** Draws, as a crowd, every character of the world that no `<Character>` or `<CharacterView>` draws. */
export function CharacterViews(props: CharacterViewsProps): ReactNode {
  checkNames("<CharacterViews>", props, PROPS);
  const { shadows, ...settings } = readOptions("<CharacterViews>", props, OPTIONS);
  const runtime = useRuntime("<CharacterViews>");
  const { world, claims } = runtime;
  const camera = useThree((state) => state.camera);
  const group = useRef<Group>(null);
  const latest = useRef(props);
  const claimsSeen = useRef(claims.version);
  useEffect(() => {
    latest.current = props;
  });

  const isClaimed = (character: Character): boolean => Boolean(claims.counts.get(character));
  const views = useOwned(
    () =>
      createCharacterViews(world, (it) => (isClaimed(it) ? null : findModel(latest.current, it)), {
        ...settings,
        shadows,
        camera,
      }),
    disposeCharacterViews,
    [runtime, shadows],
  );
  useImperativeHandle<Handle | null, Handle | null>(props.ref, () => views, [views]);
  // A function is often written in place, so a new one says nothing of a change.
  const model = typeof props.model === "function" ? null : props.model;
  useChangedProps(views, { ...settings, model, modelHeight: props.modelHeight }, (target, names) => {
    Object.assign(target.options, settings);
    for (const view of target.byCharacter.values()) {
      for (const name of names) if (name in VIEW_OPTIONS) Reflect.set(view, name, Reflect.get(settings, name));
    }
    if (names.some((name) => name in MODEL_PROPS)) redraw(target, () => true);
  });

  useFrame(() => {
    if (!views || !group.current) return;
    if (claimsSeen.current !== claims.version) redraw(views, isClaimed);
    claimsSeen.current = claims.version;
    placeInWorld(group.current, ORIGIN, UNTURNED);
    views.camera = camera;
    updateCharacterViews(views, runtime.seconds);
  }, ORDER.crowd);

  return (
    <group ref={group} userData={COMPONENT}>
      {views && <primitive object={views.object} />}
    </group>
  );
}
