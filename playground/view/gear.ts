// What the moves need that is no part of a body: the grapple's rope, and the glider.
import { getHandhold } from "surefoot/features";
import { type CharacterView, getHandPosition } from "surefoot/three";
import { CylinderGeometry, DoubleSide, Mesh, MeshLambertMaterial, type Object3D, Vector3 } from "three";
import { PALETTE } from "../level/palette.ts";

const Y = new Vector3(0, 1, 0);
/** A metre of it, from the origin up. */
const CORD = new CylinderGeometry(0.02, 0.02, 1, 6).translate(0, 0.5, 0);
const CORD_LOOK = new MeshLambertMaterial({ color: PALETTE.steel });
/** An arch from side to side, over the head. */
const WING = new CylinderGeometry(1.5, 1.5, 0.9, 8, 1, true, Math.PI - 0.8, 1.6)
  .rotateX(Math.PI / 2)
  .translate(0, 0.9, 0);
const WING_LOOK = new MeshLambertMaterial({ color: PALETTE.spring, side: DoubleSide, flatShading: true });

const gear = new WeakMap<CharacterView, { rope: Mesh; wing: Mesh }>();
const hand = new Vector3();
const anchor = new Vector3();

export function createCord(): Mesh {
  return new Mesh(CORD, CORD_LOOK);
}

/** The points are in the frame of the cord's parent. */
export function stretchCord(cord: Object3D, from: Vector3, to: Vector3): void {
  cord.scale.y = from.distanceTo(to);
  cord.quaternion.setFromUnitVectors(Y, cord.position.subVectors(to, from).normalize());
  cord.position.copy(from);
}

/** Call it after the view has been updated. */
export function drawGear(view: CharacterView): void {
  const { world, character, object } = view;
  const { rope, wing } = gear.get(view) ?? { rope: createCord(), wing: new Mesh(WING, WING_LOOK) };
  if (!rope.parent) {
    gear.set(view, { rope, wing });
    object.add(rope, wing);
  }
  const held = getHandhold(world, character);
  wing.visible = character.state.mode === "glide";
  rope.visible = held?.kind === "rope";
  if (held?.kind !== "rope") return;
  hand.copy(getHandPosition(view, "right"));
  stretchCord(rope, object.worldToLocal(hand), object.worldToLocal(anchor.copy(held.point)));
}
