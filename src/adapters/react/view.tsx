import { useFrame } from "@react-three/fiber";
import { createContext, type ReactNode, type RefObject, useContext, useLayoutEffect, useMemo, useRef } from "react";
import { type Group, Quaternion, Vector3 } from "three";
import { checkNames, type OptionTable, readOptions } from "../../base/options.ts";
import { createPose } from "../../base/pose.ts";
import { checkIsCharacter } from "../../character/check-character.ts";
import type { Controls } from "../../controls/index.ts";
import type { ControlsSettings } from "../../controls/settings.ts";
import { type Character, getDrawPose } from "../../index.ts";
import { findMotion } from "../../motion/index.ts";
import { animateView, type CharacterViewOptions, VIEW_OPTIONS } from "../../pose/view.ts";
import {
  createCharacterView,
  disposeCharacterView,
  showPose,
  type CharacterView as View,
} from "../three/character/view.ts";
import { COMPONENT } from "./collision/tracker.ts";
import { MODEL_PROPS, type ModelProps, splitModelProps } from "./model.ts";
import { useChangedProps, useOwned } from "./owned.ts";
import { placeInWorld } from "./place.ts";
import { claimCharacter, ORDER, useRuntime } from "./world.tsx";

/** For `<CharacterView>`. */
export interface CharacterViewProps extends CharacterViewOptions, ModelProps {
  /** A character of the nearest `<World>`. With null, nothing is drawn. */
  character: Character | null;
  /** They go where it goes. */
  children?: ReactNode;
}

interface Shown {
  character: Character;
  view: View | null;
  /** The last `<Controls>` among the children. They mount anew when the character is replaced, and this outlives that. */
  readonly lastControls: RefObject<UsedControls | null>;
}

/** Controls, and the props that they had. */
export interface UsedControls {
  readonly controls: Controls;
  readonly settings: Partial<ControlsSettings>;
}

export const VIEW_PROPS: OptionTable<Omit<CharacterViewProps, "character">> = {
  ...MODEL_PROPS,
  ...VIEW_OPTIONS,
  children: {},
};

const drawn = { yaw: 0, .../* @__PURE__ */ createPose() };
const feet = /* @__PURE__ */ new Vector3();
const facing = /* @__PURE__ */ new Quaternion();

const ShownContext = createContext<Shown | null>(null);

function pickViewOptions(props: CharacterViewOptions): CharacterViewOptions {
  return Object.fromEntries(Object.keys(VIEW_OPTIONS).map((name) => [name, Reflect.get(props, name)]));
}

/** Draws a character that something else has spawned: a network client, a crowd or a replay. */
export function CharacterView(props: CharacterViewProps): ReactNode {
  checkNames("<CharacterView>", props, { character: {}, ...VIEW_PROPS });
  const { character, children } = props;
  const options = readOptions("<CharacterView>", pickViewOptions(props), VIEW_OPTIONS);
  const { shadows, ...settings } = options;
  const runtime = useRuntime("<CharacterView>");
  if (character) checkIsCharacter("<CharacterView>", character);
  // A file is made into a model only once there is a character, whose motion it must play.
  const [model] = character ? splitModelProps("<CharacterView>", props, findMotion(character)) : [];
  const { world } = runtime;
  const group = useRef<Group>(null);
  const lastControls = useRef<UsedControls>(null);
  const view = useOwned(
    () => (character && model ? createCharacterView(world, character, model, options) : null),
    (old) => old && disposeCharacterView(old),
    [character, model, shadows],
  );
  useLayoutEffect(
    () => (character && model ? claimCharacter(runtime, character) : undefined),
    [runtime, character, model],
  );
  // Only when a prop changes, so that what a game writes on the view between renders stands.
  useChangedProps(view, settings, (target, names) => {
    for (const name of names) Reflect.set(target, name, Reflect.get(settings, name));
  });

  useFrame(() => {
    if (!character || !group.current) return;
    group.current.visible = character.state.hold !== "unplaced" && !character.isRemoved;
    getDrawPose(world, character, drawn);
    placeInWorld(group.current, feet.copy(drawn.position), facing.copy(drawn.rotation));
    if (!view) return;
    // The group that holds it has made the move.
    view.object.position.setScalar(0);
    if (view.isTilted) view.object.quaternion.identity();
    view.isTilted = false;
    view.object.rotation.y = 0;
    animateView(view, runtime.seconds);
    showPose(view);
  }, ORDER.draw);

  const shown = useMemo(() => character && { character, view, lastControls }, [character, view]);
  return (
    <group ref={group} userData={COMPONENT} visible={false}>
      {view && <primitive object={view.object} />}
      {shown && <ShownContext value={shown}>{children}</ShownContext>}
    </group>
  );
}

export function useShown(caller: string): Shown {
  const shown = useContext(ShownContext);
  if (shown) return shown;
  throw new Error(`${caller} must be used inside <Character> or <CharacterView>. Elsewhere, give <Character> a ref.`);
}

/** The enclosing character. Its state changes without a render, so read it in callbacks. */
export function useCharacter(): Character {
  return useShown("useCharacter").character;
}

/** What draws the enclosing character, or null while it has no model. */
export function useCharacterView(): View | null {
  return useShown("useCharacterView").view;
}
