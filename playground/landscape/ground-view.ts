// Draws the ground: each loaded chunk finely, and the whole island coarsely behind them.
import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshLambertMaterial } from "three";
import { CHUNK_SIZE } from "./chunk.ts";
import { type Ground, sampleGround } from "./ground.ts";
import { LAND_RADIUS, SEA_REACH } from "./terrain.ts";

export interface Horizon {
  readonly mesh: Mesh;
  /** Sinks the coarse ground under a chunk that has come, or with -1 raises it again. */
  cover(chunk: Ground, change: 1 | -1): void;
}

/** Metres by which a coarse height sinks, by how many of the four cells round it are covered. */
const SINKING = [0, 1, 1, 1, 60];

/** Each triangle gets a shade of its own, which shows speed and slope with no texture. */
function createGroundMaterial(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true, flatShading: true, side: DoubleSide });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying vec2 vCell;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nvCell = position.xz;",
    );
    shader.fragmentShader = `varying vec2 vCell;\n${shader.fragmentShader}`.replace(
      "#include <color_fragment>",
      `$&
      vec2 facet = floor(vCell) + 0.5 * step(1.0, dot(fract(vCell), vec2(1.0)));
      float shade = fract(sin(dot(facet, vec2(12.9898, 78.233))) * 437.585) - 0.5;
      diffuseColor.rgb *= 1.0 + 0.14 * shade * (1.0 - smoothstep(0.1, 0.6, length(fwidth(vCell))));`,
    );
  };
  return material;
}

/** The cells are cut as a heightfield's are. */
export function createGroundMesh({ x, z, side, spacing, heights, colors }: Ground): Mesh {
  const positions = new Float32Array(3 * heights.length);
  const indices: number[] = [];
  for (let at = 0; at < heights.length; at++) {
    const column = at % side;
    const row = Math.floor(at / side);
    positions.set([column, heights[at], row], 3 * at);
    if (column < side - 1 && row < side - 1) indices.push(at, at + side, at + 1, at + 1, at + side, at + side + 1);
  }
  const geometry = new BufferGeometry().setIndex(indices);
  geometry.setAttribute("position", new BufferAttribute(positions, 3));
  geometry.setAttribute("color", new BufferAttribute(colors, 3));
  const mesh = new Mesh(geometry, createGroundMaterial());
  mesh.scale.set(spacing, 1, spacing);
  mesh.position.set(x, 0, z);
  mesh.receiveShadow = true;
  return mesh;
}

/** Without it, the sky would show through the sea where the island's ground ends. */
export function createSeaBed(): Mesh {
  const mesh = createGroundMesh(sampleGround(-SEA_REACH, -SEA_REACH, 2, 2 * SEA_REACH));
  mesh.position.y = -2;
  // Drawn after the land, most of it fails the depth test and is not shaded.
  mesh.renderOrder = 1;
  return mesh;
}

export function createHorizon(cellsToAChunk: number): Horizon {
  const chunks = 2 * Math.ceil(LAND_RADIUS / CHUNK_SIZE) + 1;
  const corner = (-chunks * CHUNK_SIZE) / 2;
  const ground = sampleGround(corner, corner, chunks * cellsToAChunk + 1, CHUNK_SIZE / cellsToAChunk);
  const { side, spacing, heights } = ground;
  const mesh = createGroundMesh(ground);
  const { position } = mesh.geometry.attributes;
  const covered = new Uint8Array(heights.length);

  function cover({ x, z }: Ground, change: 1 | -1): void {
    if (Math.min(x, z) < corner || Math.max(x, z) >= -corner) return;
    const first = ((z - corner) * side + x - corner) / spacing;
    for (let i = 0; i < cellsToAChunk * cellsToAChunk; i++) {
      const cell = first + Math.floor(i / cellsToAChunk) * side + (i % cellsToAChunk);
      for (const at of [cell, cell + 1, cell + side, cell + side + 1]) {
        covered[at] += change;
        position.setY(at, heights[at] - SINKING[covered[at]]);
      }
    }
    position.needsUpdate = true;
  }
  return { mesh, cover };
}
