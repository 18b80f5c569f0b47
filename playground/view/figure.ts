import { type Character, getDrawPose, type World } from "surefoot";
import { CapsuleGeometry, Group, Mesh, MeshStandardMaterial, TorusGeometry } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";

/** A character drawn as its own capsule, with a visor to show which way it faces. */
export interface Figure {
  readonly root: Group;
  readonly body: Mesh<CapsuleGeometry>;
  readonly visor: Mesh;
}

export function createFigure(color: number): Figure {
  const body = new Mesh(new CapsuleGeometry(), new MeshStandardMaterial({ color, roughness: 0.5 }));
  // In body radii.
  const shape = new CapsuleGeometry(0.36, 0.7, 6, 12).rotateZ(Math.PI / 2).translate(0, 0, 0.68);
  const visor = new Mesh(shape, new MeshStandardMaterial({ color: 0x1c2838, roughness: 0.25 }));
  const pack = new Mesh(
    new RoundedBoxGeometry(1.35, 1.6, 0.8, 3, 0.25).translate(0, -1.55, -0.95),
    new MeshStandardMaterial({ color: 0x2f5d7c, roughness: 0.7 }),
  );
  const scarf = new Mesh(
    new TorusGeometry(0.95, 0.17, 8, 24).rotateX(Math.PI / 2).translate(0, -0.55, 0),
    new MeshStandardMaterial({ color: 0xfbf0dc }),
  );
  body.castShadow = pack.castShadow = true;
  return { root: new Group().add(body, visor.add(pack, scarf)), body, visor };
}

/** Gives the figure the character's pose and size. Call it each frame. */
export function updateFigure({ root, body, visor }: Figure, world: World, character: Character): void {
  const { position, yaw } = getDrawPose(world, character);
  root.position.copy(position);
  root.rotation.y = yaw;

  const { radius } = character.settings;
  const { height } = character.state;
  const straight = Math.max(height - 2 * radius, 0);
  if (body.geometry.parameters.radius === radius && body.geometry.parameters.height === straight) return;
  body.geometry.dispose();
  body.geometry = new CapsuleGeometry(radius, straight, 8, 24);
  body.position.y = height / 2;
  visor.position.y = height - radius * 1.1;
  visor.scale.setScalar(radius);
}
