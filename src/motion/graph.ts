// Checks a motion table, and numbers its clip parts so that a queue of them is a list of numbers.
import { type Clip, type ClipMarker, HUGE } from "../animation/clip.ts";
import { createNode, type Node } from "../animation/node.ts";
import { findStrideStart, toEvenTime } from "../animation/pace.ts";
import {
  type ClipParts,
  type MotionAction,
  type MotionCycle,
  type MotionLink,
  type MotionStance,
  type MotionStride,
  type MotionTable,
  refuseName,
} from "../animation/table.ts";
import { checkRange, show } from "../base/check.ts";
import { createHash, hashNumbers, hashToText } from "../base/hash.ts";
import { checkTable } from "./check-table.ts";
import { isVertical, planWarps, type Warp } from "./warp.ts";

export const READY = "ready";
export const FALL = "fall";
export const ANY = "*";
/** Hexadecimal digits: few enough for a small integer. */
const FINGERPRINT_DIGITS = 7;

/** Clips that repeat, for one direction of travel. */
export interface Loop {
  readonly nodes: readonly number[];
  /** Metres per second at rate 1, or 0 if its rate is fixed. */
  readonly speed: number;
  /** -1 where a forward clip stands in for a backward one. */
  readonly sense: number;
  /** The way that it strides as played, in radians from straight ahead. */
  readonly heading: number;
  /** Its time is even time, which its clip's `pace` turns into the time to show. */
  readonly hasPace: boolean;
  /** The time of phase 0. */
  readonly strideStart: number;
  /** Playing it raises no event and moves nothing, so its time can be worked out later. */
  readonly isQuiet: boolean;
}

export interface GraphCycle {
  /** Indexes of its loops. A side with no clip is -1. */
  readonly forward: number;
  readonly backward: number;
  readonly left: number;
  readonly right: number;
  readonly restricted: boolean;
}

export interface GraphStance {
  readonly defaultCommand: string;
  /** Its own and the default stance's. */
  readonly cycles: Map<string, GraphCycle>;
  readonly links: readonly (MotionLink & { nodes: number[] })[];
}

export interface Graph {
  readonly nodes: Node[];
  /** The nodes that the next command or action cuts short. */
  readonly interruptible: Set<number>;
  /** The nodes whose root motion takes the body up or down. */
  readonly vertical: Set<number>;
  /** For each node that is fitted to a mantle or a vault, how. */
  readonly warps: Map<number, Warp>;
  readonly loops: Loop[];
  readonly stances: Map<string, GraphStance>;
  readonly actions: Map<string, { node: number; upperBody?: boolean }>;
  readonly defaultStance: string;
  readonly walkSpeed: number;
  readonly runSpeed: number;
  readonly hardLandingHeight: number;
  /** Differs between tables that number their nodes or loops differently. */
  fingerprint: number;
}

interface Build {
  graph: Graph;
  clips: Map<string, Clip>;
  where: string;
}

interface NodeUse {
  rootMotion?: boolean;
  turnRate?: number;
  warp?: boolean;
  /** The action that the last node completes. */
  action?: string;
  repeats?: boolean;
}

function addNodes({ graph, clips, where }: Build, parts: ClipParts, use: NodeUse): number[] {
  const list = [parts].flat().map((part) => (typeof part === "string" ? { clip: part } : part));
  const nodes = list.map((part, i) => {
    const clip = clips.get(part?.clip);
    if (!clip) throw refuseName(where, "clip", part?.clip, clips.keys());
    const tag = i === list.length - 1 ? use.action : undefined;
    const { clip: _, ...options } = part;
    return createNode(where, clip, { ...options, tag, turnRate: use.turnRate }, use.rootMotion ?? false);
  });
  if (!use.repeats && nodes.some(({ rate }) => rate === 0)) {
    throw new RangeError(`${where}: with a rate of 0 it would never end. Give it another, or make it a cycle.`);
  }
  // A cycle of no length is a held pose.
  if (use.repeats && nodes.every(({ from, to }) => from === to)) for (const node of nodes) node.rate = 0;
  const warps = planWarps(nodes, use.warp);
  return nodes.map((node, i) => {
    const index = graph.nodes.push(node) - 1;
    if (node.hasRootMotion && isVertical(node)) graph.vertical.add(index);
    if (warps[i]) graph.warps.set(index, warps[i]);
    return index;
  });
}

function withEvenMarkers(node: Node): Node {
  const move = (marker: Required<ClipMarker>): Required<ClipMarker> => ({
    ...marker,
    time: toEvenTime(node.clip, marker.time),
  });
  return { ...node, forward: node.forward.map(move), backward: node.backward.map(move) };
}

function addLoop(
  build: Build,
  stride: MotionStride | undefined,
  cycle: MotionCycle,
  heading: number,
  sense = 1,
): number {
  if (!stride) return -1;
  const { graph, where } = build;
  const nodes = addNodes(build, stride.clip, { ...cycle, repeats: true });
  const first: Node | undefined = graph.nodes[nodes[0]];
  const clipSpeed = cycle.rootMotion || !first ? 0 : (first.clip.speed ?? 0) * Math.abs(first.rate);
  const isWhole = nodes.length === 1 && first.from === 0 && first.to === first.clip.duration;
  const hasPace = isWhole && first.clip.pace !== undefined && (stride.speed ?? clipSpeed) > 0;
  if (hasPace) graph.nodes[nodes[0]] = withEvenMarkers(first);
  const loop = {
    nodes,
    speed: checkRange(`${where}: speed`, stride.speed ?? clipSpeed, 0, HUGE, "It is in metres per second."),
    sense,
    heading: heading === 0 || sense < 0 ? heading : (first?.clip.heading ?? heading),
    hasPace,
    strideStart: first ? findStrideStart(first.clip) : 0,
    isQuiet:
      !first ||
      (nodes.length === 1 && !first.hasRootMotion && !first.clip.markers?.length && !graph.warps.has(nodes[0])),
  };
  return graph.loops.push(loop) - 1;
}

function addCycle(build: Build, cycle: MotionCycle): GraphCycle {
  return {
    forward: addLoop(build, cycle, cycle, 0),
    backward: addLoop(build, cycle.backward ?? cycle, cycle, Math.PI, cycle.backward ? 1 : -1),
    left: addLoop(build, cycle.left, cycle, Math.PI / 2),
    right: addLoop(build, cycle.right, cycle, -Math.PI / 2),
    restricted: cycle.restricted ?? false,
  };
}

function addLink(build: Build, link: MotionLink, table: MotionTable): MotionLink & { nodes: number[] } {
  const { from, to, when } = link;
  const stances = Object.values(table.stances);
  const commands = [ANY, ...new Set(stances.flatMap(({ cycles }) => Object.keys(cycles)))];
  const where = `${build.where}, link from ${show(from)} to ${show(to)}`;
  if (!commands.includes(from)) throw refuseName(where, "command", from, commands);
  if (when && when !== "jump" && when !== "hardLanding") throw refuseName(where, "case", when, ["jump", "hardLanding"]);
  const action = commands.includes(to) || Object.hasOwn(table.stances, to) ? undefined : to;
  const nodes = addNodes({ ...build, where }, link.clip, { rootMotion: link.rootMotion, warp: link.warp, action });
  if (link.interruptible) for (const node of nodes) build.graph.interruptible.add(node);
  return { ...link, nodes };
}

function addStance(outer: Build, name: string, table: MotionTable): void {
  const { defaultCommand = READY, cycles: own, links = [] }: MotionStance = table.stances[name];
  const { graph } = outer;
  const where = `createMotion: stance ${show(name)}`;
  const cycles = new Map(graph.stances.get(graph.defaultStance)?.cycles);
  for (const [command, cycle] of Object.entries(own)) {
    cycles.set(command, addCycle({ ...outer, where: `${where}, cycle ${show(command)}` }, cycle));
  }
  for (const command of [defaultCommand, FALL]) {
    const fault = !cycles.has(command) ? "is missing" : cycles.get(command)?.restricted && "is restricted";
    if (!fault) continue;
    throw new RangeError(
      `${where}: the cycle ${show(command)} ${fault}, which would trap a landing. Give it one that is not restricted.`,
    );
  }
  const build = { ...outer, where };
  graph.stances.set(name, { defaultCommand, cycles, links: links.map((link) => addLink(build, link, table)) });
}

function addAction(outer: Build, name: string, { clip, upperBody, rootMotion = true }: MotionAction): void {
  const build = { ...outer, where: `createMotion: action ${show(name)}` };
  const [node] = addNodes(build, [clip], { rootMotion, action: name });
  outer.graph.actions.set(name, { node, upperBody });
}

/** Of names and order alone, so that peers whose measurements differ by a rounding still agree. */
export function takeFingerprint({ nodes, loops, stances }: Pick<Graph, "nodes" | "loops" | "stances">): number {
  const cycles = [...stances].map(([name, stance]) => [name, ...stance.cycles]);
  const hash = hashJson([nodes.map(({ clip, tag }) => [clip.name, tag]), loops.map((loop) => loop.nodes), cycles]);
  return Number.parseInt(hash.slice(0, FINGERPRINT_DIGITS), 16);
}

export function hashJson(value: unknown): string {
  const codes = Array.from(JSON.stringify(value), (letter) => letter.charCodeAt(0));
  return hashToText(hashNumbers(createHash(), codes));
}

export function buildGraph(table: MotionTable): Graph {
  checkTable(table);
  const names = Object.keys(table.stances);
  const { defaultStance = names[0], walkSpeed = 0.15, runSpeed = 2.75, hardLandingHeight = 2.5 } = table;
  if (!names.includes(defaultStance)) throw refuseName("createMotion: defaultStance", "stance", defaultStance, names);
  const graph: Graph = {
    nodes: [],
    interruptible: new Set(),
    vertical: new Set(),
    warps: new Map(),
    loops: [],
    stances: new Map(),
    actions: new Map(),
    fingerprint: 0,
    defaultStance,
    walkSpeed: checkRange("createMotion: walkSpeed", walkSpeed, 1 / HUGE, HUGE),
    runSpeed: checkRange("createMotion: runSpeed", runSpeed, 0, Infinity),
    hardLandingHeight: checkRange("createMotion: hardLandingHeight", hardLandingHeight, 0, Infinity),
  };
  const build = { graph, clips: new Map(table.clips.map((clip) => [clip.name, clip])), where: "createMotion" };
  for (const name of new Set([defaultStance, ...names])) addStance(build, name, table);
  for (const { name } of table.clips) addAction(build, name, { clip: name });
  for (const [name, action] of Object.entries(table.actions ?? {})) addAction(build, name, action);
  graph.fingerprint = takeFingerprint(graph);
  return graph;
}

/** The default stance stands in for one that the table lacks. */
export function getStance({ stances, defaultStance }: Graph, name: string): GraphStance {
  return (stances.get(name) ?? stances.get(defaultStance)) as GraphStance;
}
