import { findMesh, getDrawPose, getProjectileDrawPosition, listProjectiles } from "surefoot";
import { getLabel } from "surefoot/net";
import { createCrateViews, updateCrateViews } from "surefoot/three";
import { Group, Mesh, MeshLambertMaterial, SphereGeometry } from "three";
import { BALL_RADIUS } from "../../examples/abilities/throw.ts";
import { MOVERS } from "../level/life.ts";
import { PALETTE } from "../level/palette.ts";
import type { Hooks, Session } from "../session.ts";
import { createCartModel } from "../view/cart.ts";
import { followMesh } from "../view/movers.ts";
import { createTriangleMesh } from "../view/triangles.ts";

/** Draws whichever of the door, the lift, the cart, crates and balls the world has, alone or online. */
export function props(session: Session): Hooks {
  const { world, stage } = session;
  const movers = Object.values(MOVERS).map((mover) => ({ key: mover.key, object: createTriangleMesh(mover) }));
  const crates = createCrateViews(world);
  const cartModel = createCartModel();
  const ball = new Mesh(new SphereGeometry(BALL_RADIUS, 12, 8), new MeshLambertMaterial({ color: PALETTE.spring }));
  ball.castShadow = true;
  const balls = new Group();
  const root = new Group().add(crates.object, cartModel, balls, ...movers.map(({ object }) => object));
  root.name = "props";
  stage.scene.add(root);

  function drawMovers(): void {
    for (const { key, object } of movers) {
      const mesh = findMesh(world, key);
      object.visible = mesh !== null;
      if (mesh) followMesh(object, world, mesh);
    }
  }

  function drawCart(): void {
    const cart = world.characters.find((character) => getLabel(character).isCart);
    cartModel.visible = cart !== undefined;
    if (!cart) return;
    const { position, rotation } = getDrawPose(world, cart);
    cartModel.position.copy(position);
    cartModel.quaternion.copy(rotation);
  }

  function drawBalls(): void {
    const projectiles = listProjectiles(world);
    while (balls.children.length < projectiles.length) balls.add(ball.clone());
    for (const [index, object] of balls.children.entries()) {
      object.visible = index < projectiles.length;
      if (object.visible) object.position.copy(getProjectileDrawPosition(world, projectiles[index]));
    }
  }

  return {
    frame() {
      root.visible = !session.review;
      drawMovers();
      drawCart();
      drawBalls();
      updateCrateViews(crates);
    },
  };
}
