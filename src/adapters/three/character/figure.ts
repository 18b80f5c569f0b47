// Reads a model into the terms of the pose layer.

import { Box3, Vector3 } from "three";
import type { Figure } from "../../../pose/figure.ts";
import { measureFigure } from "../../../pose/model/figure.ts";
import { createChannel } from "../../../pose/skeleton.ts";
import { readScene } from "../avatar/scene.ts";
import { listNodes } from "../nodes.ts";
import { copyModel } from "./copy.ts";
import type { CharacterModel } from "./model.ts";
import { findTargets, writePose } from "./tracks.ts";

const PARTS = ["translation", "rotation", "scale"] as const;

const figures = new WeakMap<object, Figure>();

function readFigure(model: CharacterModel<string>): Figure {
  // The game may have moved the model's own scene, and the pose at rest is the one that the model was made with.
  const nodes = listNodes(copyModel(model.scene));
  const channels = [...nodes.keys()].flatMap((joint) => PARTS.map((path) => createChannel(joint, path)));
  writePose(findTargets(nodes, channels), model.anatomy.skeleton.rest);
  nodes[0].updateMatrixWorld(true);
  const extent = new Box3().setFromObject(nodes[0]).getSize(new Vector3());
  return measureFigure(model, readScene(nodes[0]), extent);
}

/** It is read when the model is first drawn. */
export function getFigure(model: CharacterModel<string>): Figure {
  const figure = figures.get(model) ?? readFigure(model);
  figures.set(model, figure);
  return figure;
}
