// The simulation calls +x a character's left, but in a left-handed scene that is its right. So such a character is posed
// in the mirror image of its world, and drawn mirrored back. This gives the motion that it has in that image.
import type { Clip } from "../animation/clip.ts";
import { getTimeAtPhase } from "../animation/pace.ts";
import { wrapAngle } from "../base/trig.ts";
import type { Character } from "../character/character.ts";
import { getFeatureState } from "../character/features/feature.ts";
import { WALK } from "../character/features/modes.ts";
import type { Graph, Loop } from "../motion/graph.ts";
import { needMotion } from "../motion/motion.ts";
import type { MotionPose } from "../motion/pose.ts";

/** What goes the other way from each thing that a motion plays. */
interface Opposites {
  /** Strides to a side. Where the other side has none, the forward one stands in. */
  readonly strides: Map<Loop, Loop>;
  /** Cycles such as "hangLeft", which a move chooses by the side that it is on. */
  readonly moves: Map<Loop, Loop>;
  /** Clips that turn the body, or take it to a side. */
  readonly travels: Map<Clip, Clip>;
}

/** Metres, and radians. A root that ends nearer to straight ahead goes to no side. */
const ASIDE = 0.1;
const SIDE_WORDS = ["left", "right", "Left", "Right", "LEFT", "RIGHT", "l", "r", "L", "R"];
const SIDE_WORD = /left|right|Left|Right|LEFT|RIGHT|(?<![A-Za-z])[lr](?![A-Za-z])|(?<![A-Z])[LR](?![A-Za-z])/g;

const known = new WeakMap<Graph, Opposites>();

function swapSideWords(name: string): string {
  return name.replace(SIDE_WORD, (word) => SIDE_WORDS[SIDE_WORDS.indexOf(word) ^ 1]);
}

function goesAside({ root }: Clip): boolean {
  const { x = 0, yaw = 0 } = root?.at(-1) ?? {};
  return Math.abs(x) > ASIDE || Math.abs(yaw) > ASIDE;
}

function findOpposites({ stances, loops, nodes }: Graph): Opposites {
  const opposites: Opposites = { strides: new Map(), moves: new Map(), travels: new Map() };
  for (const { cycles } of stances.values()) {
    for (const [name, { forward, left, right }] of cycles) {
      if (left >= 0) opposites.strides.set(loops[left], loops[right] ?? loops[forward]);
      if (right >= 0) opposites.strides.set(loops[right], loops[left] ?? loops[forward]);
      const other = cycles.get(swapSideWords(name));
      if (other) opposites.moves.set(loops[forward], loops[other.forward]);
    }
  }
  const sided = nodes.map(({ clip }) => clip).filter(goesAside);
  for (const clip of sided)
    opposites.travels.set(clip, sided.find(({ name }) => name === swapSideWords(clip.name)) ?? clip);
  return opposites;
}

function replaceClip(pose: MotionPose, clip: Clip): void {
  if (!pose.clip || clip === pose.clip) return;
  const ratio = clip.duration / pose.clip.duration || 1;
  pose.clip = clip;
  pose.time = pose.isCycle ? getTimeAtPhase(clip, pose.phase) : pose.time * ratio;
  pose.rate *= ratio;
}

/** Call it on what `getMotionPose` has just given for the character. */
export function mirrorMotion(pose: MotionPose, character: Character): void {
  const motion = needMotion("getMotionPose", character);
  const { graph } = motion;
  const opposites = known.get(graph) ?? findOpposites(graph);
  known.set(graph, opposites);
  pose.heading = 0 - pose.heading;
  const loop = graph.loops[getFeatureState(character, motion).loop];
  if (!pose.clip || !pose.isCycle || !loop) {
    if (pose.clip) replaceClip(pose, opposites.travels.get(pose.clip) ?? pose.clip);
    return;
  }
  const move = character.state.mode === WALK ? undefined : opposites.moves.get(loop);
  const shown = opposites.strides.get(loop) ?? move ?? loop;
  if (shown !== loop && shown.nodes.length > 0) replaceClip(pose, graph.nodes[shown.nodes[0]].clip);
  if (loop.speed > 0) pose.twist = wrapAngle(0 - pose.twist - loop.heading - shown.heading);
}
