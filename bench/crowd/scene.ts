// What every way of drawing a crowd is given: the same model, walkers and camera.
import { addMesh, advanceWorld, type Character, createShape, createWorld, spawnCharacter, type World } from "surefoot";
import { type CharacterModel, createMannequin } from "surefoot/three";
import { DirectionalLight, Frustum, HemisphereLight, Matrix4, PerspectiveCamera, Scene, Vector3 } from "three";

export interface CrowdScene {
  readonly world: World;
  readonly model: CharacterModel<string>;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
}

/** Seconds. */
export const FRAME = 1 / 60;
/** Metres along each side of the square that they walk in. 5,000 have 2 m² each. */
const SIDE = 100;
/** Shares of top speed. Each walker takes these in turn, so that some are always changing clip. */
const PACES = [0.3, 0.3, 0, 0.3, 0.8];
const PACE_SECONDS = 3;
/** Radians per second, which keeps each near its own place. */
const TURN_SPEED = 0.8;
/** Its multiples spread evenly between whole numbers. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The camera is at a corner, a little over their heads, so that some are close and nearly all are in view. */
export function createCrowdScene(count: number): CrowdScene {
  const world = createWorld();
  const model = createMannequin();
  addMesh(world, {
    shape: createShape({ box: { x: 4 * SIDE, y: 1, z: 4 * SIDE } }),
    position: { x: 0, y: -0.5, z: 0 },
  });
  for (let i = 0; i < count; i++) {
    const position = { x: (SIDE * (i + 0.5)) / count, y: 0, z: SIDE * ((i * GOLDEN) % 1) };
    spawnCharacter(world, { position, features: [model.motion], blocksCharacters: false });
  }
  const camera = new PerspectiveCamera(60, 16 / 9, 0.1, 500);
  camera.position.set(-2, 5, -2);
  camera.lookAt(SIDE / 5, 0, SIDE / 5);
  camera.updateMatrixWorld();
  return { world, model, camera, scene: new Scene().add(new HemisphereLight(), new DirectionalLight()) };
}

function steer({ id, input }: Character, seconds: number): void {
  const yaw = id + TURN_SPEED * seconds;
  const pace = PACES[Math.floor(seconds / PACE_SECONDS + id * GOLDEN) % PACES.length];
  input.move.x = pace * Math.sin(yaw);
  input.move.z = pace * Math.cos(yaw);
}

export function stepCrowdScene({ world }: CrowdScene): void {
  for (const character of world.characters) steer(character, world.tick * FRAME);
  advanceWorld(world, FRAME);
}

export function countInView({ world, camera }: CrowdScene): number {
  const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  const frustum = new Frustum().setFromProjectionMatrix(toClip);
  return world.characters.filter(({ state }) => frustum.containsPoint(new Vector3().copy(state.position))).length;
}
