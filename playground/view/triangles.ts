import type { Triangles } from "surefoot";
import { BufferAttribute, BufferGeometry, Color, DoubleSide, FrontSide, Mesh, MeshLambertMaterial } from "three";
import type { PaintedPart } from "../level/builder.ts";

const PLAIN_COLOR = 0xd9d2c3;

/** Draws what the character collides with, in its parts' colours. Closed solids need no back faces, which halves the cost. */
export function createTriangleMesh(
  triangles: Triangles & { parts?: readonly PaintedPart[] },
  { isClosed = false } = {},
): Mesh {
  const { positions, parts = [] } = triangles;
  const indices = triangles.indices ?? Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(Float32Array.from(positions), 3));
  geometry.setIndex(new BufferAttribute(Uint32Array.from(indices), 1));

  const colors = new Float32Array(positions.length).fill(1);
  const color = new Color();
  for (const [index, part] of parts.entries()) {
    color.set(part.color ?? PLAIN_COLOR);
    const end = index + 1 < parts.length ? parts[index + 1].firstTriangle * 3 : indices.length;
    for (let corner = part.firstTriangle * 3; corner < end; corner++) color.toArray(colors, indices[corner] * 3);
  }
  geometry.setAttribute("color", new BufferAttribute(colors, 3));

  const material = createCheckedMaterial();
  material.vertexColors = true;
  material.side = isClosed ? FrontSide : DoubleSide;
  return Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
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
