// Draws a chunk's trees and rocks, with one draw call for each kind.
import {
  type BufferGeometry,
  Color,
  ConeGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  IcosahedronGeometry,
  InstancedMesh,
  MeshLambertMaterial,
  Object3D,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { PALETTE } from "../level/palette.ts";
import { createShapeGeometry } from "../view/shapes.ts";
import { PROP_SHAPES, type Prop, type PropKind } from "./props.ts";
import { hashCell } from "./terrain.ts";

type Part = [geometry: BufferGeometry, color: number];

const OAK_LEAVES = 0x79b04f;
const STONE = 0xa3a1a6;
/** The x, y, z and radius of each ball of leaves. */
const CROWN = [
  [0, 5.4, 0, 2.3],
  [1.5, 4.3, 0.6, 1.6],
  [-1.3, 4.4, -0.8, 1.5],
];

const placed = new Object3D();
const tint = new Color();

function mergeParts(parts: Part[]): BufferGeometry {
  const painted = parts.map(([given, color]) => {
    const geometry = given.index ? given.toNonIndexed() : given;
    const colors = Array(geometry.attributes.position.count).fill(new Color(color).toArray());
    return geometry.deleteAttribute("uv").setAttribute("color", new Float32BufferAttribute(colors.flat(), 3));
  });
  return mergeGeometries(painted);
}

function createTrunk({ radius, height }: typeof PROP_SHAPES.oak.cylinder): Part {
  return [new CylinderGeometry(radius, radius, height, 6, 1, true), PALETTE.timber];
}

function createGeometries(): Record<PropKind, BufferGeometry> {
  const { pine, oak, maple, boulder, slab } = PROP_SHAPES;
  const tiers = [0, 1, 2].map(
    (i): Part => [
      new ConeGeometry(2.3 - 0.6 * i, 3.6 - 0.3 * i, 7).rotateY(i).translate(0, 4.4 + 1.8 * i, 0),
      PALETTE.pine,
    ],
  );
  const createCrown = (color: number): Part[] =>
    CROWN.map(([x, y, z, radius]) => [new IcosahedronGeometry(radius).rotateX(x + z).translate(x, y, z), color]);
  return {
    pine: mergeParts([createTrunk(pine.cylinder), ...tiers]),
    oak: mergeParts([createTrunk(oak.cylinder), ...createCrown(OAK_LEAVES)]),
    maple: mergeParts([createTrunk(maple.cylinder), ...createCrown(PALETTE.birch)]),
    boulder: mergeParts([[createShapeGeometry(boulder), STONE]]),
    slab: mergeParts([[createShapeGeometry(slab), STONE]]),
  };
}

/** No two neighbours are quite alike. */
function findTint({ position: { x, z } }: Prop): Color {
  const [light, warmth] = [0, 1].map((salt) => hashCell(Math.floor(x), Math.floor(z), salt));
  return tint.setRGB(0.85 + 0.3 * warmth, 1, 1).multiplyScalar(0.75 + 0.4 * light);
}

/** Returns what draws a list of props. The meshes share their geometry and material, so dispose only of each mesh. */
export function createPropDrawer(): (props: readonly Prop[]) => InstancedMesh[] {
  const geometries = Object.entries(createGeometries());
  const material = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
  return (props) =>
    geometries.flatMap(([kind, geometry]) => {
      const own = props.filter((prop) => prop.kind === kind);
      if (own.length === 0) return [];
      const mesh = new InstancedMesh(geometry, material, own.length);
      for (const [i, prop] of own.entries()) {
        placed.position.copy(prop.position);
        placed.quaternion.set(0, prop.rotation.y, 0, prop.rotation.w);
        placed.scale.setScalar(prop.scale);
        placed.updateMatrix();
        mesh.setMatrixAt(i, placed.matrix);
        mesh.setColorAt(i, findTint(prop));
      }
      return Object.assign(mesh, { castShadow: true, receiveShadow: true });
    });
}
