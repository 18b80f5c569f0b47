// A model in no renderer's terms: its skeleton, its clips, and the parts of it that are posed by rule.

import type { Track } from "../base/tracks.ts";
import { vec3 } from "../base/vector.ts";
import type { Leg } from "./feet/leg.ts";
import type { Limb } from "./limb.ts";
import {
  type Channel,
  createChannel,
  createPosture,
  listWithAncestors,
  locateJoint,
  type Skeleton,
} from "./skeleton.ts";
import type { Take } from "./take.ts";

/** What an adapter reads from a model. Joints are indices into the skeleton. */
export interface FigureParts {
  readonly skeleton: Skeleton;
  /** All that any clip animates. */
  readonly channels: readonly Channel[];
  /** Those of a clip, or none if it has no clip of that name. */
  findTracks(name: string): readonly Track[];
  /** Its height over that of a person, 1.8 m. Distances that are meant for a person are scaled by it. */
  readonly size: number;
  /** The joint that carries root motion, or -1. */
  readonly root: number;
  /** The joints that an upper-body action moves. */
  readonly upperBody: ReadonlySet<number>;
  /** The joints that twist and lean the trunk, each with its share of the angle. */
  readonly waist: readonly JointShare[];
  /** Those that turn the head to look. */
  readonly neck: readonly JointShare[];
  /** The left and the right, or neither. */
  readonly legs: readonly Leg[];
  readonly arms: readonly Limb[];
}

export interface JointShare {
  readonly joint: number;
  readonly share: number;
}

/** Shared by every character that is drawn with one model. */
export interface Figure extends FigureParts {
  /** Metres, at rest. */
  readonly shoulderHeight: number;
  /** All that may differ from rest, which is what an adapter copies. */
  readonly outputs: readonly Channel[];
  readonly upperMask: readonly Channel[];
  /** What must be placed to find each part in model space. */
  readonly rootJoints: Int32Array;
  readonly legJoints: Int32Array;
  readonly limbJoints: Int32Array;
  readonly waistJoints: Int32Array;
  readonly spineJoints: Int32Array;
  /** Each clip is studied when it first plays. */
  readonly takes: WeakMap<object, Take>;
}

export function createFigure(parts: FigureParts): Figure {
  const { skeleton, channels, root, upperBody, legs, arms } = parts;
  const spine = [...parts.waist, ...parts.neck].map(({ joint }) => joint);
  const limbs = [...legs, ...arms];
  const bent = [...limbs.flatMap(({ upper, middle, end }) => [upper, middle, end]), ...legs.map(({ toes }) => toes)];
  const turned = [0, ...spine, ...bent];
  const moved = [0, ...limbs.flatMap(({ end, socket }) => (socket ? end : []))];
  const outputs = [
    ...channels,
    ...turned.map((joint) => createChannel(joint, "rotation")),
    ...moved.map((joint) => createChannel(joint, "translation")),
  ];
  const soles = legs.flatMap(({ middle, end, toes }) => [middle, end, toes]);
  return {
    ...parts,
    shoulderHeight: arms.length > 0 ? locateJoint(vec3(), createPosture(skeleton), arms[0].upper).y : 0,
    outputs: [...new Map(outputs.map((channel) => [channel.at, channel])).values()],
    upperMask: channels.filter(({ joint }) => upperBody.has(joint) && joint !== root),
    rootJoints: listWithAncestors(skeleton, [root]),
    legJoints: listWithAncestors(skeleton, soles),
    limbJoints: listWithAncestors(skeleton, bent),
    waistJoints: listWithAncestors(skeleton, spine.slice(0, parts.waist.length)),
    spineJoints: listWithAncestors(skeleton, spine),
    takes: new WeakMap(),
  };
}
