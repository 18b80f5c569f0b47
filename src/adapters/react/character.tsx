import { useFrame } from "@react-three/fiber";
import {
  createContext,
  type ReactNode,
  type Ref,
  useContext,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
} from "react";
import { type Group, Quaternion, Vector3 } from "three";
import {
  type Character as Body,
  type CharacterOptions,
  configureCharacter,
  DEFAULT_SETTINGS,
  type Feature,
  findFloor,
  getDrawPose,
  removeCharacter,
  spawnCharacter,
  teleportCharacter,
  type Vec3,
} from "../../index.ts";
import { checkVec3 } from "../../math/check.ts";
import {
  type CharacterModel,
  type CharacterModelOptions,
  type CharacterSource,
  createCharacterModel,
} from "../three/character/model.ts";
import {
  type CharacterView,
  type CharacterViewOptions,
  createCharacterView,
  disposeCharacterView,
  updateCharacterView,
} from "../three/character/view.ts";
import { COMPONENT } from "./collider.ts";
import { useOwned } from "./owned.ts";
import { placeInWorld } from "./place.ts";
import { isWaiting, ORDER, type Runtime, useRuntime } from "./world.tsx";

/** Settings are props too, and may change at any time. */
export type CharacterProps<Features extends readonly Feature[] = []> = Omit<CharacterOptions<Features>, "position"> &
  CharacterViewOptions & {
    /** Where its feet start, in world space. Default: the first level's first spawn. To move it later, teleport it. */
    position?: Readonly<Vec3> | readonly [x: number, y: number, z: number];
    /** Draws and animates it. */
    model?: CharacterModel<string>;
    /** It enters the world only once something solid is under it. Default true. */
    waitForFloor?: boolean;
    ref?: Ref<Body | null>;
    /** They go where it goes. */
    children?: ReactNode;
  };

interface Start {
  position: Readonly<Vec3>;
  yaw: number;
}

const UP = new Vector3(0, 1, 0);
const drawn = { position: new Vector3(), yaw: 0 };
const facing = new Quaternion();

const CharacterContext = createContext<{ character: Body; view: CharacterView | null } | null>(null);

/** A character in the nearest `<World>`. It waits, unplaced and unseen, until its level is ready. */
export function Character<const Features extends readonly Feature[] = []>(props: CharacterProps<Features>): ReactNode {
  const {
    position,
    yaw,
    model,
    fadeTime,
    shadows,
    waitForFloor = true,
    features = [],
    userData,
    ref,
    children,
    ...settings
  } = props as CharacterProps<readonly Feature[]>;
  const runtime = useRuntime("<Character>");
  const { world } = runtime;
  const group = useRef<Group>(null);
  const given = toVector(position);
  /** Where it was when other features or another model made it spawn anew. */
  const resumed = useRef<Start & { runtime: Runtime }>(null);

  const all = model && !features.includes(model.motion) ? [...features, model.motion] : features;
  const character = useOwned(
    () => spawnCharacter(world, { ...settings, features: all, position: null }) as Body,
    (old) => {
      if (old.state.hold !== "unplaced")
        resumed.current = { position: old.state.position, yaw: old.state.yaw, runtime };
      removeCharacter(world, old);
    },
    [world, ...all],
  );
  const view = useOwned(
    () => (character && model ? createCharacterView(world, character, model, { fadeTime, shadows }) : null),
    (old) => old && disposeCharacterView(old),
    [character, model, fadeTime, shadows],
  );
  useImperativeHandle<Body | null, Body | null>(ref, () => character, [character]);
  useSettings(runtime, character, settings);
  useEffect(() => {
    if (character && userData !== undefined) character.userData = userData;
  }, [character, userData]);

  useFrame(() => {
    if (character?.state.hold !== "unplaced" || character.isRemoved || isWaiting(runtime)) return;
    const last = resumed.current?.runtime === runtime ? resumed.current : null;
    const start = last ?? findStart(runtime, given, yaw);
    if (last || !waitForFloor || hasFloor(runtime, character, start))
      teleportCharacter(world, character, start.position, start);
  }, ORDER.place);

  useFrame(() => {
    if (!character || !group.current) return;
    group.current.visible = character.state.hold !== "unplaced" && !character.isRemoved;
    getDrawPose(world, character, drawn);
    placeInWorld(group.current, drawn.position, facing.setFromAxisAngle(UP, drawn.yaw));
    if (!view) return;
    updateCharacterView(view, runtime.seconds);
    // The group that holds it has made the move.
    view.object.position.setScalar(0);
    view.object.rotation.y = 0;
  }, ORDER.draw);

  const context = useMemo(() => character && { character, view }, [character, view]);
  return (
    <group ref={group} userData={COMPONENT} visible={false}>
      {view && <primitive object={view.object} />}
      {context && <CharacterContext value={context}>{children}</CharacterContext>}
    </group>
  );
}

function toVector(position: CharacterProps["position"]): Readonly<Vec3> | undefined {
  if (position === undefined) return undefined;
  const vector = Array.isArray(position) ? new Vector3().fromArray(position) : (position as Vec3);
  checkVec3("<Character>: position", vector);
  return vector;
}

function findStart({ levels }: Runtime, position: Readonly<Vec3> | undefined, yaw: number | undefined): Start {
  const spawn = position ? undefined : [...levels.values()].flat()[0];
  return { position: position ?? spawn?.position ?? new Vector3(), yaw: yaw ?? spawn?.yaw ?? 0 };
}

/** Looks down from the head, since feet that start a little inside the floor are freed upward. */
function hasFloor({ world }: Runtime, { settings }: Body, { position }: Start): boolean {
  const head = drawn.position.copy(position).addScaledVector(UP, settings.height);
  return findFloor(world, head, { layers: settings.collidesWith }) !== null;
}

/** Passes on only the props that changed, so that a render does not undo what the game has configured. */
function useSettings({ world }: Runtime, character: Body | null, settings: Record<string, unknown>): void {
  const before = useRef(settings);
  useEffect(() => {
    if (!character || character.isRemoved) return;
    const defaults: Record<string, unknown> = Object.assign(
      {},
      DEFAULT_SETTINGS,
      ...character.features.map((it) => it.settings),
    );
    const changed = Object.keys({ ...before.current, ...settings }).filter(
      (key) => settings[key] !== before.current[key],
    );
    before.current = settings;
    if (changed.length === 0) return;
    configureCharacter(
      world,
      character,
      Object.fromEntries(changed.map((key) => [key, settings[key] ?? defaults[key]])),
    );
  });
}

function useCharacterContext(caller: string): { character: Body; view: CharacterView | null } {
  const context = useContext(CharacterContext);
  if (!context) throw new Error(`${caller} must be used inside <Character>. Elsewhere, give <Character> a ref.`);
  return context;
}

/** The character of the nearest `<Character>`. Its state changes without a render, so read it in callbacks. */
export function useCharacter(): Body {
  return useCharacterContext("useCharacter and <Controls>").character;
}

/** What draws the nearest `<Character>`, or null while it has no model. */
export function useCharacterView(): CharacterView | null {
  return useCharacterContext("useCharacterView").view;
}

const models = new WeakMap<object, Map<string, CharacterModel<string>>>();

/** `createCharacterModel`, once for each file and set of options, however many components ask. */
export function useCharacterModel<Button extends string = never>(
  source: CharacterSource,
  options: CharacterModelOptions<Button> = {},
): CharacterModel<Button> {
  const key = JSON.stringify(options, (_, value) => (typeof value === "function" ? String(value) : value));
  const model = models.get(source?.scene)?.get(key) ?? createCharacterModel(source, options);
  models.set(source.scene, (models.get(source.scene) ?? new Map()).set(key, model));
  return model as CharacterModel<Button>;
}
