// Makes an engine's mannequin into a model. Its clips are known, so nothing is measured or guessed.
import type { GuessedTable } from "../../animation/index.ts";
import { listBuiltInNames } from "../../motion/built-in.ts";
import { mannequinMotion } from "../../motion/mannequin.ts";
import type { Humanoid } from "../humanoid/bones.ts";
import { findAnatomy } from "../model/anatomy.ts";
import { findSceneBones, nameBones } from "../model/bones.ts";
import { createBuiltInClips } from "../model/clips/built-in.ts";
import { markAsBuiltIn, type PreparedModel } from "../model/model.ts";
import type { ClipFormat, ModelClip, ModelScene } from "../model/scene.ts";
import { toPhysique } from "../model/skin.ts";

export const MANNEQUIN_OPTIONS = { color: { default: 0xff7a45, aka: "tint|(base|albedo|diffuse)Color" } };

const PARTS = { feet: ["leftFoot", "rightFoot"], root: null };

/** Made on first use, and shared by every colour. */
const clips = new WeakMap<ClipFormat, ModelClip[]>();

/** `scene` has the bones of `listMannequinBones`, and a mesh that follows them. */
export function prepareMannequin(scene: ModelScene): PreparedModel<"wave"> {
  const humanoid = findSceneBones(scene).bones as Humanoid;
  const animations =
    clips.get(scene.format) ??
    markAsBuiltIn(createBuiltInClips(scene, toPhysique(scene, humanoid), listBuiltInNames()));
  clips.set(scene.format, animations);
  const tracks = scene.bindTracks(animations);
  return {
    animations,
    motion: mannequinMotion,
    roles: (mannequinMotion.table as GuessedTable).roles,
    warnings: [],
    scale: 1,
    humanoid,
    bones: nameBones(scene, humanoid),
    tracks,
    clipIndex: new Map(animations.map(({ name }, index) => [name, index])),
    anatomy: findAnatomy(scene, tracks, PARTS, 1),
  };
}
