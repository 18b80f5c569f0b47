// Marks the bones of the map on the body, so that a wrong one is seen at a glance.
import type { CharacterView } from "surefoot/three";
import { BufferAttribute, BufferGeometry, Color, Points, PointsMaterial, Vector3 } from "three";

const COLOURS = { left: new Color("#2f7bff"), right: new Color("#ff3b3b"), middle: new Color("#ffe14d") };
/** More than a humanoid has. */
const MAX_BONES = 64;
const PIXELS = 7;

const place = new Vector3();

export function createBoneDots(): Points {
  const geometry = new BufferGeometry();
  for (const name of ["position", "color"]) {
    geometry.setAttribute(name, new BufferAttribute(new Float32Array(3 * MAX_BONES), 3));
  }
  const look = { size: PIXELS, sizeAttenuation: false, vertexColors: true, depthTest: false, transparent: true };
  return Object.assign(new Points(geometry, new PointsMaterial(look)), { frustumCulled: false, visible: false });
}

export function updateBoneDots({ geometry, visible }: Points, { model, object }: CharacterView): void {
  if (!visible) return;
  const { position, color } = geometry.attributes;
  const bones = Object.entries(model.bones);
  for (const [i, [bone, name]] of bones.entries()) {
    object.getObjectByName(name as string)?.getWorldPosition(place);
    const { r, g, b } = COLOURS[(/^(left|right)/.exec(bone)?.[0] ?? "middle") as keyof typeof COLOURS];
    position.setXYZ(i, place.x, place.y, place.z);
    color.setXYZ(i, r, g, b);
  }
  geometry.setDrawRange(0, bones.length);
  position.needsUpdate = color.needsUpdate = true;
}
