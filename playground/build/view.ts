// Draws the pieces that a world holds, and the preview of the next.
import { getMeshPose, type Mesh, type World } from "surefoot";
import {
  BoxGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  MeshLambertMaterial,
  Mesh as Model,
} from "three";
import { createShapeGeometry } from "../view/shapes.ts";
import { findKindOf, PIECES, type PieceKind, type Placing } from "./pieces.ts";

export interface BuildView {
  readonly root: Group;
  /** Call it after pieces have come or gone. */
  refresh(world: World): void;
  preview(shown: { kind: PieceKind; placing: Placing; isAllowed: boolean } | null): void;
  /** Outlines one piece. */
  mark(mesh: Mesh | null): void;
}

const GHOST = { refused: 0xff3b2f, opacity: 0.55 };
const EDGE = { color: 0x1f2c3d, opacity: 0.3, degrees: 20 };
/** Metres by which the outline is larger than its piece. */
const MARK_MARGIN = 0.06;

function createModel({ geometry, color }: PieceKind): Model {
  const model = new Model(createShapeGeometry(geometry), new MeshLambertMaterial({ color }));
  const ink = new LineBasicMaterial({ color: EDGE.color, opacity: EDGE.opacity, transparent: true });
  model.add(new LineSegments(new EdgesGeometry(model.geometry, EDGE.degrees), ink));
  return Object.assign(model, { name: "piece", castShadow: true, receiveShadow: true });
}

export function createBuildView(): BuildView {
  const originals = new Map(PIECES.map((kind) => [kind, createModel(kind)]));
  const models = new Map<Mesh, Model>();
  const ghost = new Model(undefined, new MeshLambertMaterial({ transparent: true, opacity: GHOST.opacity }));
  const outline = new Model(new BoxGeometry(), new MeshLambertMaterial({ transparent: true, opacity: GHOST.opacity }));
  const root = new Group().add(ghost, outline);

  function add(world: World, mesh: Mesh, kind: PieceKind): void {
    const model = (originals.get(kind) as Model).clone();
    const { position, rotation } = getMeshPose(world, mesh);
    model.position.copy(position);
    model.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
    models.set(mesh, model);
    root.add(model);
  }

  return {
    root,
    refresh(world) {
      for (const [mesh, model] of models) {
        if (world.meshes.get(mesh.id) === mesh) continue;
        model.removeFromParent();
        models.delete(mesh);
      }
      for (const mesh of world.meshes.values()) {
        const kind = findKindOf(mesh);
        if (kind && !models.has(mesh)) add(world, mesh, kind);
      }
    },
    preview(shown) {
      ghost.visible = shown !== null;
      if (!shown) return;
      const { kind, placing, isAllowed } = shown;
      ghost.geometry = (originals.get(kind) as Model).geometry;
      ghost.material.color.set(isAllowed ? kind.color : GHOST.refused);
      ghost.position.copy(placing.position);
      ghost.rotation.y = (placing.turns * Math.PI) / 2;
    },
    mark(mesh) {
      const model = mesh && models.get(mesh);
      const kind = mesh && findKindOf(mesh);
      outline.visible = Boolean(model);
      if (!model || !kind) return;
      outline.position.copy(model.position);
      outline.quaternion.copy(model.quaternion);
      outline.scale.copy(kind.size).addScalar(MARK_MARGIN);
    },
  };
}
