import {
  AnimationClip,
  Box3,
  type ColorRepresentation,
  Group,
  MeshStandardMaterial,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  VectorKeyframeTrack,
} from "three";
import type { GuessedTable } from "../../../animation/index.ts";
import { type OptionTable, readOptions } from "../../../base/options.ts";
import { mannequinMotion, TIMING } from "../../../motion/mannequin.ts";
import { findAnatomy } from "../character/anatomy.ts";
import { findBones } from "../character/bones.ts";
import { boundSkins, type CharacterModel } from "../character/model.ts";
import { bindTracks } from "../character/tracks.ts";
import { createBody } from "./body.ts";
import { POSTURES } from "./postures.ts";
import { createBones, HIPS_HEIGHT, solvePosture } from "./skeleton.ts";

/** For `createMannequin`. */
export interface MannequinOptions {
  /** Of its suit. Default orange. */
  color?: ColorRepresentation;
}

const KEYS = 48;
const PARTS = { feet: ["leftFoot", "rightFoot"], root: null };

/** Made on first use, and shared by every colour. */
let animations: AnimationClip[] | undefined;

function bakeClip(name: keyof typeof TIMING): AnimationClip {
  const { duration } = TIMING[name];
  const moments = Array.from({ length: KEYS + 1 }, (_, key) => key / KEYS);
  const times = moments.map((t) => t * duration);
  const postures = moments.map(POSTURES[name]);
  const turns = postures.map(solvePosture);
  const places = postures.flatMap(({ hips: [x, y, z] }) => [x, HIPS_HEIGHT + y, z]);
  const rotations = Object.keys(turns[0]).map((bone) => {
    const values = turns.flatMap((turn) => turn[bone].toArray());
    return new QuaternionKeyframeTrack(`${bone}.quaternion`, times, values);
  });
  return new AnimationClip(name, duration, [new VectorKeyframeTrack("hips.position", times, places), ...rotations]);
}

const MANNEQUIN_OPTIONS = {
  color: { default: 0xff7a45, aka: "tint|(base|albedo|diffuse)Color" },
} satisfies OptionTable<MannequinOptions>;

/** A model that needs no file: 1.8 m tall, one draw call, and animated for every mode. Make one for each colour. */
export function createMannequin(options: MannequinOptions = {}): CharacterModel<"wave"> {
  const { color } = readOptions("createMannequin", options, MANNEQUIN_OPTIONS);
  animations ??= (Object.keys(TIMING) as (keyof typeof TIMING)[]).map(bakeClip);
  const bones = createBones();
  const scene = new Group().add(bones[0]);
  scene.updateMatrixWorld(true);
  const material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.55 });
  const skin = new SkinnedMesh(createBody(bones, color), material);
  skin.bind(new Skeleton(bones));
  scene.add(skin);
  boundSkins(scene, new Box3().setFromArray(skin.geometry.getAttribute("position").array));

  const tracks = bindTracks(scene, animations);
  return {
    scene,
    animations,
    motion: mannequinMotion,
    roles: (mannequinMotion.table as GuessedTable).roles,
    warnings: [],
    scale: 1,
    bones: findBones({ scene }).bones,
    tracks,
    clipIndex: new Map(animations.map(({ name }, index) => [name, index])),
    anatomy: findAnatomy(scene, tracks, PARTS, 1),
  };
}
