import { CircleGeometry, ConeGeometry, Group, IcosahedronGeometry, Mesh, MeshLambertMaterial } from "three";
import { ISLAND_DEPTH } from "../level/grounds.ts";

const SEA_LEVEL = 1 - ISLAND_DEPTH;
const HILLS = 22;
const CLOUDS = 16;
/** Radians. Stepping by it scatters things around a circle with no pattern to see. */
const GOLDEN_ANGLE = 2.39996;

/** The sea, far hills and clouds around the built-in level. None of it is solid. */
export function createBackdrop(): Group {
  return new Group().add(createSea(), ...createHills(), ...createClouds());
}

export function createSea(): Mesh {
  const sea = new Mesh(new CircleGeometry(500, 24).rotateX(-Math.PI / 2), new MeshLambertMaterial({ color: 0x5bb8d4 }));
  sea.position.y = SEA_LEVEL;
  sea.renderOrder = 1; // After the island, which hides most of it.
  return sea;
}

function createHills(): Mesh[] {
  const geometry = new ConeGeometry(1, 1, 6).translate(0, 0.5, 0);
  const material = new MeshLambertMaterial({ color: 0x6fa99a, flatShading: true });
  return Array.from({ length: HILLS }, (_, index) => {
    const hill = new Mesh(geometry, material);
    const height = 14 + ((index * 7) % 20);
    hill.position.setFromCylindricalCoords(140 + ((index * 23) % 60), index * GOLDEN_ANGLE, SEA_LEVEL);
    hill.scale.set(height * 1.7, height, height * 1.7);
    hill.rotation.y = index;
    return hill;
  });
}

function createClouds(): Group[] {
  const geometry = new IcosahedronGeometry(1, 1);
  const material = new MeshLambertMaterial({ color: 0x777777, emissive: 0xe9eef4, flatShading: true, fog: false });
  return Array.from({ length: CLOUDS }, (_, index) => {
    const cloud = new Group();
    for (const [x, size] of [
      [-1.2, 0.7],
      [0, 1.1],
      [1.3, 0.8],
    ]) {
      const puff = new Mesh(geometry, material);
      puff.position.x = x;
      puff.scale.setScalar(size);
      cloud.add(puff);
    }
    cloud.position.setFromCylindricalCoords(170, index * GOLDEN_ANGLE, 30 + ((index * 11) % 24));
    cloud.rotation.y = index * GOLDEN_ANGLE;
    cloud.scale.set(8, 3.4, 5);
    return cloud;
  });
}
