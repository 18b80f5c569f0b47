import { checkRange, show } from "../base/check.ts";
import { type OptionTable, readOptions } from "../base/options.ts";
import { distance, vec3 } from "../base/vector.ts";
import { type Clip, checkClip, HUGE } from "./clip.ts";
import { facesBackward, turnAround } from "./facing.ts";
import { type Foot, findFeet, findNode, listAncestry } from "./feet.ts";
import { checkRig, createPoser, findDuration, findLeadIn, type Posed, type Rig, type RigAnimation } from "./rig.ts";
import { sampleRoot } from "./root.ts";
import { measureFlight, measureStride, type Trajectory } from "./stride.ts";
import { type Body, findRoot, isRaised, measureRoot, travels } from "./travel.ts";

/** For `measureClips`. */
export interface MeasureOptions {
  /** Metres in one unit of the model. Default 1. */
  scale?: number;
  /** The names of the left foot's node and the right's. By default they are found by name. */
  feet?: readonly [left: string, right: string];
  /** The name of the node that carries root motion. Default: the topmost above the feet that travels in any clip. */
  root?: string;
}

/** A character's clips as plain data. */
export interface ClipSet {
  /** One for each animation, in order. */
  clips: Clip[];
  /** Metres in one unit of the model, as given. */
  scale: number;
  /** The names of the nodes that were taken for the left foot and the right, if any were. */
  feet: string[];
  /** The name of the node that carries root motion, if any does. */
  root: string | null;
  /** At most one: why the character will not be animated, or why its feet may slide. */
  warnings: string[];
}

export const MEASURE_OPTIONS = {
  scale: {
    default: 1,
    range: [1 / HUGE, HUGE],
    aka: "(scale|unit)(Factor|Scale)|units",
    hint: "It is the metres in one unit: pass 0.01 for centimetres.",
  },
  feet: { aka: "foot|footBones|(left|right)Foot", hint: "It lists two names: [left, right]." },
  root: { aka: "root(Bone|Node|MotionNode|MotionTrack)|hips" },
} satisfies OptionTable<MeasureOptions>;

const SAMPLES_A_SECOND = 120;
const MIN_SAMPLES = 60;
const MAX_SAMPLES = 600;
/** Most clips keep their feet still, which this many samples are enough to show. */
const GLANCES = 13;
/** Leg lengths. */
const SHUFFLE = 0.05;
/** The share of a rig's height below which a node cannot be its hips. */
const LOW_HIPS = 0.125;

function measureLeg(rig: Rig, rest: Posed, feet: Foot[]): number {
  const heights = feet.flatMap(({ node }) => listAncestry(rig, node).map((it) => rest(it).y));
  return Math.max(0, ...heights) || 1;
}

/** For a rig whose feet hang from controls on the floor, and so say nothing of its size. */
function findHipHeight({ nodes }: Rig, rest: Posed): number {
  const top = nodes.reduce((most, _, node) => Math.max(most, rest(node).y), 0);
  const hips = nodes.findIndex(({ name }, node) => /hip|pelvis/i.test(name) && rest(node).y > LOW_HIPS * top);
  return hips < 0 ? top / 2 : rest(hips).y;
}

function standsStill({ feet, root, legLength }: Body, poseAt: (time: number) => Posed, duration: number): boolean {
  const poses = Array.from({ length: GLANCES + 1 }, (_, i) => poseAt((duration * i) / GLANCES));
  if (root >= 0 && travels(poses[0], poses[GLANCES], root, legLength)) return false;
  return feet.every(({ soles: [{ node, point }] }) =>
    poses.every((pose) => distance(pose(node, point), poses[0](node, point)) < SHUFFLE * legLength),
  );
}

function measureClip(body: Body, animation: RigAnimation): Clip {
  const { rig, scale, feet } = body;
  const { name } = animation;
  const duration = checkRange(`measureClips: clip ${show(name)}: duration`, findDuration(animation), 0, HUGE);
  const poseAt = createPoser(rig, animation.tracks);
  if (duration === 0 || standsStill(body, poseAt, duration)) return { name, duration };
  const samples = Math.min(Math.max(Math.round(duration * SAMPLES_A_SECOND), MIN_SAMPLES), MAX_SAMPLES);
  const times = Array.from({ length: samples + 1 }, (_, i) => duration * (i / samples));
  const poses = times.map(poseAt);
  const root = measureRoot(body, name, poses, duration);
  const clip = { name, duration, ...(root && { root }) };
  if (feet.length === 0) return clip;

  const carried = times.map((time) => sampleRoot(clip, time));
  const trace = ({ node, point, restY }: Foot["soles"][number]): Trajectory =>
    poses.map((pose, i) => {
      const { x, y, z } = pose(node, point);
      return vec3(x * scale - carried[i].x, (y - restY) * scale, z * scale - carried[i].z);
    });
  const paths = feet.map(({ soles }) => soles.map(trace));
  const work = { feet: paths, duration, legLength: body.legLength * scale, hasPegs: feet[0].isPeg };
  return { ...clip, ...measureStride(work), ...measureFlight(work) };
}

function dropLeadIn(animation: RigAnimation): RigAnimation {
  const leadIn = findLeadIn(animation.tracks);
  if (leadIn === 0) return animation;
  const tracks = animation.tracks.map((it) => ({ ...it, times: Float32Array.from(it.times, (time) => time - leadIn) }));
  return { ...animation, duration: Math.max(0, findDuration(animation) - leadIn), tracks };
}

/** Files may give two animations one name. Later ones get a number, as in "Walk 2". */
function nameApart(animations: readonly RigAnimation[]): RigAnimation[] {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return animations.map((animation) => {
    let { name } = animation;
    let count = counts.get(name) ?? 1;
    while (taken.has(name)) name = `${animation.name} ${++count}`;
    counts.set(animation.name, count);
    taken.add(name);
    return { ...animation, name };
  });
}

function findWarnings({ rig, feet }: Body): string[] {
  if (rig.animations.length === 0) {
    return ["The character has no clips, so it will move without animation. Export it with its animations."];
  }
  if (feet.length > 0) return [];
  return [
    "The character has no skeleton with feet, so strides cannot match its speed. Name them in the `feet` option.",
  ];
}

/** Measures each clip's root motion, stride speed and footsteps from the bones. The clips keep their order. */
export function measureClips(rig: Rig, options: MeasureOptions = {}): ClipSet {
  const { scale } = readOptions("measureClips", options, MEASURE_OPTIONS);
  if ("height" in options) {
    throw new RangeError(
      "measureClips: clips have no meshes to fit to a `height`. Give `scale`: the metres in one unit.",
    );
  }
  checkRig("measureClips", rig);
  return measureRig(facesBackward(rig, options.feet) ? turnAround(rig) : rig, scale, options);
}

function measureRig(rig: Rig, scale: number, options: MeasureOptions, hipHeight?: number): ClipSet {
  const rest = createPoser(rig, [])(0);
  const feet = findFeet(rig, rest, options.feet);
  const legLength = hipHeight ?? (feet.length > 0 ? measureLeg(rig, rest, feet) : 1 / scale);
  const root = options.root ? findNode("measureClips: root", rig, options.root) : findRoot(rig, feet, legLength);
  const isRootRaised = root >= 0 && isRaised(rest, root, legLength);
  const body = { rig, scale, feet, root, isRootRaised, rootRestY: root >= 0 ? rest(root).y : 0, legLength };
  const clips = nameApart(rig.animations).map((animation) => measureClip(body, dropLeadIn(animation)));
  const hips = feet.length > 0 && !clips.some(({ speed }) => speed) ? findHipHeight(rig, rest) : 0;
  if (hips > 2 * legLength) return measureRig(rig, scale, options, hips);
  for (const clip of clips) checkClip("measureClips", clip);
  return {
    clips,
    scale,
    feet: feet.map(({ node }) => rig.nodes[node].name),
    root: rig.nodes[root]?.name ?? null,
    warnings: findWarnings(body),
  };
}
