import { BoxGeometry, CylinderGeometry, Group, Mesh, MeshLambertMaterial } from "three";
import { PALETTE } from "../level/palette.ts";

const WHEEL_RADIUS = 0.3;

/** The cart's look, with its feet at the origin and its nose to +z. */
export function createCartModel(): Group {
  const add = (geometry: BoxGeometry | CylinderGeometry, color: number): void => {
    cart.add(Object.assign(new Mesh(geometry, new MeshLambertMaterial({ color })), { castShadow: true }));
  };
  const cart = new Group();
  add(new BoxGeometry(0.9, 0.1, 1.7).translate(0, 0.25, 0), PALETTE.roof);
  add(new BoxGeometry(0.3, 0.5, 1.3).translate(0, 0.55, -0.15), PALETTE.timber);
  add(new BoxGeometry(0.3, 0.85, 0.14).translate(0, 0.7, 0.75), PALETTE.roof);
  add(new BoxGeometry(0.7, 0.06, 0.06).translate(0, 1.15, 0.72), PALETTE.steel);
  for (const x of [-0.53, 0.53]) {
    for (const z of [-0.55, 0.55]) {
      const wheel = new CylinderGeometry(WHEEL_RADIUS, WHEEL_RADIUS, 0.14, 14).rotateZ(Math.PI / 2);
      add(wheel.translate(x, WHEEL_RADIUS, z), PALETTE.steel);
    }
  }
  return cart;
}
