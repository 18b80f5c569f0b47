import { memoize } from "../../base/memoize.ts";
import { UNCLEAR_TURN } from "../../world/moving/full-turns.ts";
import { damaged, quote } from "../errors.ts";
import { isMarker } from "../marks/markers.ts";
import { withFullTurns } from "../platforms/channels.ts";
import { type Channel, findBranches, type NodeAnimation, type PlacedNode, type Property } from "../scene/nodes.ts";
import type { GltfData } from "./data.ts";
import { lookUp } from "./document.ts";
import type { Gltf, GltfAnimation, GltfNode } from "./schema.ts";

type Sampler = GltfAnimation["samplers"][number];

/** What one clip does to one node. */
type Drive = Map<Property, Sampler>;

/** A channel that moves a node, which it gives by index. */
interface Motion {
  node: number;
  property: Property;
  sampler: Sampler;
}

const NODE_POINTER = /^\/nodes\/(\d+)\/(\w+)$/;

function isProperty(path: string | undefined): path is Property {
  return path === "translation" || path === "rotation" || path === "scale";
}

/** Leaves out the channels of morph weights, materials and the like. */
export function listMotions({ nodes }: Gltf, { channels, samplers }: GltfAnimation): Motion[] {
  return channels.flatMap(({ sampler, target }) => {
    const pointer = NODE_POINTER.exec(target.extensions?.KHR_animation_pointer?.pointer ?? "");
    const node = pointer ? Number(pointer[1]) : target.node;
    const property = pointer ? pointer[2] : target.path;
    if (node === undefined || !isProperty(property)) return [];
    lookUp(nodes, node, "node");
    return [{ node, property, sampler: lookUp(samplers, sampler, "animation sampler") }];
  });
}

function findDrives(gltf: Gltf): Map<GltfNode, Map<GltfAnimation, Drive>> {
  const drives = new Map<GltfNode, Map<GltfAnimation, Drive>>();
  for (const clip of gltf.animations) {
    for (const { node, property, sampler } of listMotions(gltf, clip)) {
      const clips = drives.get(gltf.nodes[node]) ?? new Map<GltfAnimation, Drive>();
      const drive: Drive = clips.get(clip) ?? new Map();
      drives.set(gltf.nodes[node], clips.set(clip, drive.set(property, sampler)));
    }
  }
  return drives;
}

/** Seconds to a clip's last key, whatever that key drives. */
export async function readDuration(data: GltfData, { samplers }: GltfAnimation): Promise<number> {
  let duration = 0;
  for (const { input } of samplers) duration = Math.max(duration, (await data.readTimes(input)).at(-1) ?? 0);
  if (!Number.isFinite(duration)) throw damaged("an animation has times that are not finite and rising");
  return duration;
}

export async function readChannel(
  data: GltfData,
  name: string,
  property: Property,
  sampler: Sampler,
): Promise<Channel> {
  const { input, output, interpolation } = sampler;
  const times = await data.readTimes(input);
  const values = (await data.readAccessor(output, property === "rotation" ? "VEC4" : "VEC3")) as Float32Array;
  const each = (property === "rotation" ? 4 : 3) * (interpolation === "CUBICSPLINE" ? 3 : 1);
  const subject = `the animated ${property} of ${quote(name)}`;
  if (times.length === 0 || values.length !== times.length * each) {
    throw damaged(`${subject} has ${values.length} numbers for ${times.length} times`);
  }
  if (!times.every((time, at) => Number.isFinite(time) && time >= (times[at - 1] ?? -Infinity))) {
    throw damaged(`${subject} has times that are not finite and rising`);
  }
  if (!values.every(Number.isFinite)) throw damaged(`${subject} has a value that is not finite`);
  return { times, values, interpolation };
}

/** Gives the nodes that carry meshes or markers their `animation`. Bones' keys are never read. */
export async function readAnimations(
  data: GltfData,
  nodes: Map<GltfNode, PlacedNode>,
  warnings: string[],
): Promise<void> {
  const { gltf } = data;
  const drives = findDrives(gltf);
  if (drives.size === 0) return;
  const bones = new Set(gltf.skins.flatMap(({ joints }) => joints.map((joint) => gltf.nodes[joint])));
  const carriers = findBranches([...nodes.values()], (node) => node.meshes.length > 0 || isMarker(node));
  const measureClip = memoize((clip: GltfAnimation) => readDuration(data, clip));

  for (const [node, placed] of nodes) {
    const clips = [...(drives.get(node) ?? [])];
    if (clips.length > 1 || bones.has(node) || node.skin !== undefined) placed.animation = "posed";
    if (placed.animation || clips.length === 0 || !carriers.has(placed)) continue;
    const [[clip, drive]] = clips;
    const { translation, rotation, scale } = node;
    const channels: NodeAnimation["channels"] = {};
    for (const [property, sampler] of drive) {
      channels[property] = await readChannel(data, placed.label, property, sampler);
    }
    if (channels.rotation) {
      const { channel, isUnclear } = withFullTurns(channels.rotation);
      channels.rotation = channel;
      if (isUnclear) warnings.push(`${quote(placed.label)} ${UNCLEAR_TURN}`);
    }
    placed.animation = { duration: await measureClip(clip), channels, rest: { translation, rotation, scale } };
  }
}
