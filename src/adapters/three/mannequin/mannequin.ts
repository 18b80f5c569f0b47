import {
  type AnimationClip,
  Box3,
  type ColorRepresentation,
  Group,
  MeshStandardMaterial,
  Skeleton,
  SkinnedMesh,
} from "three";
import type { GuessedTable } from "../../../animation/index.ts";
import { type OptionTable, readOptions } from "../../../base/options.ts";
import { listBuiltInNames } from "../../../motion/built-in.ts";
import { mannequinMotion } from "../../../motion/mannequin.ts";
import type { Humanoid } from "../../../pose/humanoid/bones.ts";
import { findBones, nameBones } from "../avatar/bones.ts";
import { toPhysique } from "../avatar/borrow.ts";
import { createBuiltInClips } from "../avatar/built-in.ts";
import { findAnatomy } from "../character/anatomy.ts";
import { boundSkins, type CharacterModel, markAsBuiltIn } from "../character/model.ts";
import { bindTracks } from "../character/tracks.ts";
import { createBody } from "./body.ts";
import { createBones } from "./skeleton.ts";

/** For `createMannequin`. */
export interface MannequinOptions {
  /** Of its suit. Default orange. */
  color?: ColorRepresentation;
}

const PARTS = { feet: ["leftFoot", "rightFoot"], root: null };

/** Made on first use, and shared by every colour. */
let animations: AnimationClip[] | undefined;

const MANNEQUIN_OPTIONS = {
  color: { default: 0xff7a45, aka: "tint|(base|albedo|diffuse)Color" },
} satisfies OptionTable<MannequinOptions>;

/** A model that needs no file: 1.8 m tall, one draw call, and animated for every mode. Make one for each colour. */
export function createMannequin(options: MannequinOptions = {}): CharacterModel<"wave"> {
  const { color } = readOptions("createMannequin", options, MANNEQUIN_OPTIONS);
  const bones = createBones();
  const scene = new Group().add(bones[0]);
  scene.updateMatrixWorld(true);
  const material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.55 });
  const skin = new SkinnedMesh(createBody(bones, color), material);
  skin.bind(new Skeleton(bones));
  scene.add(skin);
  boundSkins(scene, new Box3().setFromArray(skin.geometry.getAttribute("position").array));

  const humanoid = findBones({ scene }).bones as Humanoid;
  animations ??= markAsBuiltIn(createBuiltInClips(scene, toPhysique(scene, humanoid), listBuiltInNames()));
  const tracks = bindTracks(scene, animations);
  return {
    scene,
    animations,
    motion: mannequinMotion,
    roles: (mannequinMotion.table as GuessedTable).roles,
    warnings: [],
    scale: 1,
    humanoid,
    vrm: null,
    bones: nameBones(scene, humanoid),
    tracks,
    clipIndex: new Map(animations.map(({ name }, index) => [name, index])),
    anatomy: findAnatomy(scene, tracks, PARTS, 1),
  };
}
