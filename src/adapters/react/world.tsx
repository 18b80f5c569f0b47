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
  useState,
} from "react";
import { checkNames, type OptionTable } from "../../base/options.ts";
import {
  advanceWorld,
  type Character,
  createWorld,
  onBeforeTick,
  type World as Simulation,
  type WorldEvent,
  type WorldOptions,
} from "../../index.ts";
import type { Spawn } from "../../level/index.ts";
import { readVectorProp, type VectorProp } from "./vectors.ts";

/** `useFrame` priorities. Being below 0, they run before a game's own callbacks and leave rendering to the canvas. */
export const ORDER = {
  removal: -8,
  collision: -7,
  place: -6,
  input: -5,
  step: -4,
  events: -3,
  draw: -2,
  camera: -1,
  crowd: -0.5,
};

/** What the components of one world share. It changes without rendering. */
export interface Runtime {
  readonly world: Simulation;
  /** The spawns of each level that is in the world. */
  readonly levels: Map<object, readonly Spawn[]>;
  /** How many levels that the world waits for are suspended. */
  loading: number;
  hasHadLevel: boolean;
  /** By which the world advanced in this frame. */
  seconds: number;
  /** How many components draw each character themselves, so that a crowd need not. The version counts new claims. */
  readonly claims: { readonly counts: WeakMap<Character, number>; version: number };
}

/** For `<World>`. */
export interface WorldProps extends Omit<WorldOptions, "up"> {
  /** The up that characters start with. Default +y. */
  up?: VectorProp;
  /** A world of your own. Otherwise one is made from the other props, which are read once. */
  world?: Simulation;
  /** Stops the clock. Default false. */
  paused?: boolean;
  /** Stands in for `advanceWorld`, for a client or a replay that steps the world itself. */
  advance?(world: Simulation, seconds: number): void;
  /** Gets the world. */
  ref?: Ref<Simulation>;
  /** Levels, platforms, characters and anything else. */
  children?: ReactNode;
}

/** Besides the options of `createWorld`. */
const PROPS: OptionTable<Omit<WorldProps, keyof WorldOptions>> = {
  world: {},
  paused: { aka: "isPaused" },
  advance: {},
  ref: {},
  children: {},
};

const RuntimeContext = createContext<Runtime | null>(null);

export function useRuntime(caller: string): Runtime {
  const runtime = useContext(RuntimeContext);
  if (!runtime) throw new Error(`${caller} must be used inside <World>, which goes inside <Canvas>.`);
  return runtime;
}

/** Time stands still while a level loads, and between one level and the next. */
export function isWaiting({ loading, levels, hasHadLevel }: Runtime): boolean {
  return loading > 0 || (hasHadLevel && levels.size === 0);
}

/** Holds a world, and advances it each frame. */
export function World(props: WorldProps): ReactNode {
  checkNames("<World>", props, PROPS);
  const { world: given, paused, advance = advanceWorld, ref, children, up, ...options } = props;
  // In state, because a hot reload forgets what is only memoised.
  const [own] = useState(() =>
    createRuntime(given ?? createWorld({ ...options, up: readVectorProp("<World>: up", up) })),
  );
  const runtime = useMemo(() => (given && given !== own.world ? createRuntime(given) : own), [given, own]);
  useImperativeHandle(ref, () => runtime.world, [runtime]);
  useFrame((_, seconds) => {
    runtime.seconds = paused || isWaiting(runtime) ? 0 : Math.max(seconds, 0);
    advance(runtime.world, runtime.seconds);
  }, ORDER.step);
  return <RuntimeContext value={runtime}>{children}</RuntimeContext>;
}

function createRuntime(world: Simulation): Runtime {
  return {
    world,
    levels: new Map(),
    loading: 0,
    hasHadLevel: false,
    seconds: 0,
    claims: { counts: new WeakMap(), version: 0 },
  };
}

/** Keeps a character out of the world's crowds. Returns what lets it back in. */
export function claimCharacter({ claims }: Runtime, character: Character): () => void {
  const count = (change: number): void =>
    void claims.counts.set(character, (claims.counts.get(character) ?? 0) + change);
  count(1);
  claims.version++;
  return () => count(-1);
}

/** The nearest `<World>`'s world, for any function of the core. */
export function useWorld(): Simulation {
  return useRuntime("useWorld").world;
}

/** The world's characters. It renders again when one comes or goes, as online players do. */
export function useCharacters(): readonly Character[] {
  const { world } = useRuntime("useCharacters");
  const [listed, setListed] = useState(() => [...world.characters]);
  useFrame(() => {
    const { characters } = world;
    if (characters.length !== listed.length || characters.some((it, i) => it !== listed[i])) setListed([...characters]);
  }, ORDER.events);
  return listed;
}

/** Calls back before each tick: the time to write input. */
export function useBeforeTick(callback: (world: Simulation) => void): void {
  const { world } = useRuntime("useBeforeTick");
  const latest = useRef(callback);
  useEffect(() => {
    latest.current = callback;
  });
  useEffect(() => onBeforeTick(world, () => latest.current(world)), [world]);
}

/** Calls back for each event of a type, after the frame's ticks. */
export function useWorldEvent<Type extends WorldEvent["type"]>(
  type: Type,
  callback: (event: Extract<WorldEvent, { type: Type }>) => void,
): void {
  const { world } = useRuntime("useWorldEvent");
  useFrame(() => {
    for (const event of world.events) if (event.type === type) callback(event as Extract<WorldEvent, { type: Type }>);
  }, ORDER.events);
}
