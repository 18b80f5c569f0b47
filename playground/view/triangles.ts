import type { Triangles } from "surefoot";
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  FrontSide,
  Group,
  type Material,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
} from "three";
import type { PaintedPart } from "../level/builder.ts";

const PLAIN_COLOR = 0xd9d2c3;
/** Metres. It is even, so the checks on a floor stay in step. */
const ORIGIN_STEP = 4096;

/**
 * Draws triangles, with a colour for each vertex if those are given. A graphics card has only single precision, so ones
 * in map coordinates go on a child that stands near them.
 */
export function drawTriangles(
  { positions, indices }: Record<keyof Triangles, ArrayLike<number>>,
  material: Material,
  colors?: Float32Array,
): Object3D {
  const origin = [0, 1, 2].map((axis) => Math.round((positions[axis] ?? 0) / ORIGIN_STEP) * ORIGIN_STEP);
  const near = Float32Array.from(positions, (value, i) => value - origin[i % 3]);
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(near, 3));
  geometry.setIndex(new BufferAttribute(Uint32Array.from(indices), 1));
  if (colors) geometry.setAttribute("color", new BufferAttribute(colors, 3));
  const mesh = Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
  mesh.position.fromArray(origin);
  return origin.some(Boolean) ? new Group().add(mesh) : mesh;
}

/** Draws what the character collides with, in its parts' colours. Closed solids need no back faces, which halves the cost. */
export function createTriangleMesh(
  triangles: Triangles & { parts?: readonly PaintedPart[] },
  { isClosed = false } = {},
): Object3D {
  const { positions, parts = [] } = triangles;
  const indices = triangles.indices ?? Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);

  const colors = new Float32Array(positions.length).fill(1);
  const color = new Color();
  for (const [index, part] of parts.entries()) {
    color.set(part.color ?? PLAIN_COLOR);
    const end = index + 1 < parts.length ? parts[index + 1].firstTriangle * 3 : indices.length;
    for (let corner = part.firstTriangle * 3; corner < end; corner++) color.toArray(colors, indices[corner] * 3);
  }

  const material = createCheckedMaterial();
  material.vertexColors = true;
  material.side = isClosed ? FrontSide : DoubleSide;
  return drawTriangles({ positions, indices }, material, colors);
}

/** A matt material with faint one-metre checks on its floors, which show speed and scale with no texture. */
function createCheckedMaterial(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ flatShading: true, shadowSide: DoubleSide });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec3 vPlace;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nvPlace = position;",
    );
    shader.fragmentShader = `varying vec3 vPlace;\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&
      float flatness = abs(normalize(cross(dFdx(vPlace), dFdy(vPlace))).y);
      vec2 wave = clamp((abs(fract(vPlace.xz * 0.5 + 0.25) - 0.5) - 0.25) * 4.0 / (fwidth(vPlace.xz) + 1e-4), -1.0, 1.0);
      diffuseColor.rgb *= 1.0 + 0.035 * wave.x * wave.y * step(0.3, flatness);`,
    );
  };
  return material;
}
