// Marks what a grapple would catch. It shows through the runner, who stands in the way of what the camera aims at.
import { type Character, castRay, type World } from "surefoot";
import { grapple } from "surefoot/features";
import { Mesh, MeshBasicMaterial, RingGeometry, Vector3 } from "three";
import { PALETTE } from "../level/palette.ts";

/** For each metre from the runner, so that it looks the same size however far it is. */
const RADIUS = 0.035;

const eye = new Vector3();

export function createReticle(): Mesh {
  const look = new MeshBasicMaterial({ color: PALETTE.spring, depthTest: false, transparent: true, fog: false });
  return Object.assign(new Mesh(new RingGeometry(0.6 * RADIUS, RADIUS, 24), look), {
    name: "reticle",
    renderOrder: Number.MAX_SAFE_INTEGER,
    visible: false,
  });
}

export function placeReticle(reticle: Mesh, world: World, { features, input, settings, state }: Character): void {
  const canThrow = features.includes(grapple) && state.mode !== "grapple";
  eye.copy(state.position).y += state.height - settings.radius;
  const hit = canThrow && castRay(world, eye, input.aim, { maxDistance: Reflect.get(settings, "grappleRange") });
  reticle.visible = Boolean(hit);
  if (!hit) return;
  reticle.position.copy(hit.point);
  reticle.scale.setScalar(hit.distance);
  reticle.lookAt(eye);
}
