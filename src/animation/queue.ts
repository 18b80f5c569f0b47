// The one clock behind the sequencer and motion. A sequencer queues nodes; motion queues their numbers, to save them.
import { clamp } from "../base/vector.ts";
import type { ClipMarker } from "./clip.ts";
import { type Node, TIME_ROUNDING } from "./node.ts";
import { addRootSpan, type RootMotion } from "./root.ts";

/** Links, each played once, then a tail that repeats. */
export interface Queue<Item> {
  items: Item[];
  /** How many of the items are links. */
  links: number;
  /** The item being played: 0 while there are links. */
  index: number;
  /** Clip seconds in that item. */
  time: number;
  /** Multiplies the rates of the tail. */
  tailRate: number;
  /** Counts the times that the pose jumped to another item's. */
  cuts: number;
}

/** Gives a queue's items their meaning, and hears what they do. It must not edit the queue meanwhile. */
export interface Player<Item> {
  /** The time to advance by. Afterwards, the time that was dropped. */
  seconds: number;
  /** The most ends of nodes to pass in one advance. */
  maxNodes: number;
  /** Advancing adds to it. */
  root: RootMotion;
  nodeOf(item: Item): Node;
  onMarker(node: Node, marker: Required<ClipMarker>): void;
  onEnd(type: "done" | "loop" | "cancelled", node: Node): void;
}

export const MAX_NODES = 1024;

export function createQueue<Item>(): Queue<Item> {
  return { items: [], links: 0, index: 0, time: 0, tailRate: 1, cuts: 0 };
}

/** Clip seconds per second of the item being played, which is `node`. */
export function findRate(queue: Queue<unknown>, node: Node): number {
  return queue.links > 0 ? node.rate : node.rate * queue.tailRate;
}

/** Setting `length` would make V8 give up the list's spare room, and allocate again when it next grows. */
function shorten(items: unknown[], length: number): void {
  while (items.length > length) items.pop();
}

function rewind<Item>(queue: Queue<Item>, player: Player<Item>, index: number): void {
  queue.index = index;
  if (queue.items.length === 0) return;
  const node = player.nodeOf(queue.items[index]);
  queue.time = findRate(queue, node) < 0 ? node.to : node.from;
}

function cutTo<Item>(queue: Queue<Item>, player: Player<Item>, index: number): void {
  rewind(queue, player, index);
  queue.cuts++;
}

export function appendLink<Item>(queue: Queue<Item>, player: Player<Item>, item: Item): void {
  const { items } = queue;
  for (let i = items.length; i > queue.links; i--) items[i] = items[i - 1];
  items[queue.links++] = item;
  if (queue.links === 1) cutTo(queue, player, 0);
}

export function replaceTail<Item>(queue: Queue<Item>, player: Player<Item>, tail: readonly Item[]): void {
  for (let i = 0; i < tail.length; i++) queue.items[queue.links + i] = tail[i];
  shorten(queue.items, queue.links + tail.length);
  if (queue.links === 0) cutTo(queue, player, 0);
}

/** Removes the links that `isDropped` picks, or all of them. */
export function removeLinks<Item>(queue: Queue<Item>, player: Player<Item>, isDropped?: (item: Item) => boolean): void {
  const { items, links } = queue;
  if (links === 0) return;
  const isCut = isDropped?.(items[0]) ?? true;
  let kept = 0;
  for (let i = 0; i < links; i++) {
    if (isDropped?.(items[i]) ?? true) player.onEnd("cancelled", player.nodeOf(items[i]));
    else items[kept++] = items[i];
  }
  // `splice` would allocate a list of what it removed.
  for (let i = links; i < items.length; i++) items[kept + i - links] = items[i];
  shorten(items, items.length - links + kept);
  queue.links = kept;
  if (isCut) cutTo(queue, player, 0);
}

function shiftLinks(queue: Queue<unknown>): void {
  const { items } = queue;
  for (let i = 1; i < items.length; i++) items[i - 1] = items[i];
  shorten(items, items.length - 1);
  queue.links--;
}

/** Takes out the link being played, which neither ends nor is cancelled, and goes on to the next item. */
export function takeFirstLink<Item>(queue: Queue<Item>, player: Player<Item>): Item {
  const [item] = queue.items;
  shiftLinks(queue);
  cutTo(queue, player, 0);
  return item;
}

function passEnd<Item>(queue: Queue<Item>, player: Player<Item>, node: Node): void {
  const isLink = queue.links > 0;
  const isLap = !isLink && queue.index === queue.items.length - 1;
  if (isLink) shiftLinks(queue);
  if (isLink || isLap) player.onEnd(isLink ? "done" : "loop", node);
  const next = isLink || isLap ? 0 : queue.index + 1;
  if (isLap && queue.index === 0) rewind(queue, player, next);
  else cutTo(queue, player, next);
}

/** Plays `player.seconds`, carrying what is left of them from each node into the next. */
export function advanceQueue<Item>(queue: Queue<Item>, player: Player<Item>): void {
  for (let passed = 0; player.seconds > 0 && passed < player.maxNodes; passed++) {
    if (queue.items.length === 0) break;
    const node = player.nodeOf(queue.items[queue.index]);
    const rate = findRate(queue, node);
    const start = queue.time;
    const target = start + player.seconds * rate;
    const isFinished = rate > 0 ? target >= node.to - TIME_ROUNDING : rate < 0 && target <= node.from + TIME_ROUNDING;
    const end = !isFinished ? target : rate > 0 ? node.to : node.from;
    player.seconds = isFinished ? clamp((target - end) / rate, 0, player.seconds) : 0;

    const markers = rate > 0 ? node.forward : node.backward;
    for (let i = 0; i < markers.length; i++) {
      const { time, direction } = markers[i];
      const toGo = (end - time) * direction;
      if (toGo < 0 || (toGo === 0 && !isFinished)) break;
      if ((time - start) * direction >= 0) player.onMarker(node, markers[i]);
    }
    if (node.hasRootMotion) addRootSpan(player.root, node, start, end);
    queue.time = end;
    if (isFinished) passEnd(queue, player, node);
  }
  if (queue.items.length === 0) player.seconds = 0;
}
