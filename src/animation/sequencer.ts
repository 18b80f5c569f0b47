import { show } from "../base/check.ts";
import { type OptionTable, readOptions } from "../base/options.ts";
import { type Clip, checkFinite } from "./clip.ts";
import { createNode, findFrame, type Node, type PlayOptions } from "./node.ts";
import {
  advanceQueue,
  appendLink,
  createQueue,
  MAX_NODES,
  type Player,
  type Queue,
  removeLinks,
  replaceTail,
} from "./queue.ts";
import { createRootMotion, type RootMotion, zeroRootMotion } from "./root.ts";

/** `name` is the marker's for a marker, and otherwise the clip's. */
export type SequencerEvent =
  | { type: "marker"; name: string; clip: string; direction: number }
  | { type: "done" | "loop" | "cancelled"; name: string; tag: string | number | null }
  | { type: "droppedTime"; name: string; seconds: number };

/** Keeps animation time with no renderer. It is plain data, so a copy plays on as the original would. */
export interface Sequencer {
  /** What happened in the last advance, in order, after any cancellations since the one before. */
  events: readonly SequencerEvent[];
  /** The root motion of the last advance. */
  readonly root: RootMotion;
  /** The clip to show. With no tail, the last link stays, at its end. */
  clip: Clip | null;
  /** Seconds in that clip. */
  time: number;
  /** The frame to show, for clips drawn in frames. */
  frame: number;
  /** @internal */
  readonly queue: Queue<Node>;
  /** @internal */
  readonly maxNodes: number;
  /** @internal */
  pending: SequencerEvent[];
}

/** For `createSequencer`. */
export interface SequencerOptions {
  /** The most ends of clips that one advance passes before it drops the rest of its time. Default 1024. */
  maxClips?: number;
}

/** For `queueClip`. */
export interface QueueOptions extends PlayOptions {
  /** Makes it the tail, in place of any other. By default it is a link, played once before the tail. */
  loop?: boolean;
}

const NO_EVENTS: readonly SequencerEvent[] = Object.freeze([]);
const MOST_NODES = 1_000_000;

/** A sequencer is plain data, so all share this. It lets go of each after the call, to keep none alive. */
const player: Player<Node> & { sequencer: Sequencer | null } = {
  sequencer: null,
  seconds: 0,
  maxNodes: MAX_NODES,
  root: createRootMotion(),
  nodeOf: (node: Node): Node => node,
  onMarker({ clip }, { name, direction }): void {
    player.sequencer?.pending.push({ type: "marker", name, clip: clip.name, direction });
  },
  onEnd(type, node): void {
    player.sequencer?.pending.push({ type, name: node.clip.name, tag: node.tag });
    if (type === "done" && player.sequencer) showNode(player.sequencer, node);
  },
};

function showNode(sequencer: Sequencer, node: Node | undefined): void {
  if (!node) return;
  sequencer.clip = node.clip;
  sequencer.time = sequencer.queue.time;
  sequencer.frame = findFrame(node, sequencer.time);
}

function showCurrent(sequencer: Sequencer): void {
  const { items, index } = sequencer.queue;
  showNode(sequencer, items[index]);
}

const SEQUENCER_OPTIONS = {
  maxClips: { default: MAX_NODES, range: [1, MOST_NODES], aka: "capacity|max(Nodes|Animations)" },
} satisfies OptionTable<SequencerOptions>;

/** Makes a sequencer with nothing to play. */
export function createSequencer(options: SequencerOptions = {}): Sequencer {
  const { maxClips: maxNodes } = readOptions("createSequencer", options, SEQUENCER_OPTIONS);
  const root = createRootMotion();
  return { events: NO_EVENTS, root, clip: null, time: 0, frame: 0, queue: createQueue(), maxNodes, pending: [] };
}

function loopNodes(caller: string, sequencer: Sequencer, nodes: Node[]): void {
  if (nodes.every(({ from, to }) => from === to)) {
    throw new RangeError(`${caller}: a loop must last longer than 0 seconds. To hold a pose, queue it without a loop.`);
  }
  replaceTail(sequencer.queue, player, nodes);
}

/** Adds a clip to play once, after those already waiting, or with `loop` the one to repeat after them all. */
export function queueClip(sequencer: Sequencer, clip: Clip, options: QueueOptions = {}): void {
  const node = createNode("queueClip", clip, options);
  if (options.loop) loopNodes("queueClip", sequencer, [node]);
  else appendLink(sequencer.queue, player, node);
  showCurrent(sequencer);
}

/** Replaces the tail with several clips, which repeat in turn. Waiting links still play first. */
export function setSequencerTail(sequencer: Sequencer, tail: readonly ({ clip: Clip } & PlayOptions)[]): void {
  const nodes = tail.map((part) => createNode("setSequencerTail", part.clip, part));
  loopNodes("setSequencerTail", sequencer, nodes);
  showCurrent(sequencer);
}

/** Changes the rate of the clip being played, from where it is. 0 holds the pose. */
export function setSequencerRate(sequencer: Sequencer, rate: number): void {
  const { queue } = sequencer;
  checkFinite("setSequencerRate: rate", rate);
  if (queue.items.length > 0) queue.items[queue.index].rate = rate;
}

/** Cancels every link and starts the tail. */
export function cancelSequencerLinks(sequencer: Sequencer): void {
  player.sequencer = sequencer;
  removeLinks(sequencer.queue, player);
  player.sequencer = null;
  showCurrent(sequencer);
}

/** Cancels every link and removes the tail. */
export function clearSequencer(sequencer: Sequencer): void {
  cancelSequencerLinks(sequencer);
  replaceTail(sequencer.queue, player, []);
  sequencer.clip = null;
  sequencer.time = 0;
  sequencer.frame = 0;
}

/** Plays `seconds`, and returns `sequencer.events`. */
export function advanceSequencer(sequencer: Sequencer, seconds: number): readonly SequencerEvent[] {
  if (!(Number.isFinite(seconds) && seconds >= 0)) {
    throw new RangeError(
      `advanceSequencer: seconds must be a finite number, 0 or more, got ${show(seconds)}. ` +
        "To play in reverse, give a negative rate.",
    );
  }
  const { pending, root } = sequencer;
  player.sequencer = sequencer;
  player.seconds = seconds;
  player.maxNodes = sequencer.maxNodes;
  player.root = root;
  zeroRootMotion(root);
  advanceQueue(sequencer.queue, player);
  player.sequencer = null;
  showCurrent(sequencer);
  if (player.seconds > 0) {
    pending.push({ type: "droppedTime", name: sequencer.clip?.name ?? "", seconds: player.seconds });
  }
  sequencer.events = pending.length > 0 ? pending : NO_EVENTS;
  if (pending.length > 0) sequencer.pending = [];
  return sequencer.events;
}
