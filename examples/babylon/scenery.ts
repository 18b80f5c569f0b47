// Plain Babylon.js, in its default left-handed scene: nothing here knows of Surefoot.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGroundFromHeightMap } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreatePolyhedron } from "@babylonjs/core/Meshes/Builders/polyhedronBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";

const MAP_SIZE = 64;

export const engine = new Engine(document.querySelector("canvas"), true);
window.addEventListener("resize", () => engine.resize());

export const scene = new Scene(engine);
scene.clearColor = Color4.FromHexString("#bfdcf2ff");
export const camera = new FreeCamera("camera", Vector3.Zero(), scene);

new HemisphericLight("sky", Vector3.Up(), scene).intensity = 0.55;
const sun = new DirectionalLight("sun", new Vector3(6, -14, 5), scene);
Object.assign(sun, { intensity: 0.6, autoCalcShadowZBounds: true });
const shadows = new ShadowGenerator(1024, sun);
shadows.bias = 0.005;

function paint(mesh: Mesh, color: string): Mesh {
  const colors = { diffuseColor: Color3.FromHexString(color), specularColor: Color3.Black() };
  return Object.assign(mesh, { material: Object.assign(new StandardMaterial(color), colors), receiveShadows: true });
}

/** A level yard, with hills round it. */
function drawHeightMap(): Uint8Array {
  return Uint8Array.from({ length: 4 * MAP_SIZE ** 2 }, (_, at) => {
    const [x, z] = [(at >> 2) % MAP_SIZE, (at >> 2) / MAP_SIZE].map((it) => it - MAP_SIZE / 2);
    const hill = Math.min(1, Math.max(0, Math.hypot(x, z) - 16) / 14);
    return at % 4 === 3 ? 255 : hill * (190 + 60 * Math.sin(x / 3) * Math.cos(z / 4));
  });
}

const heightMap = { data: drawHeightMap(), width: MAP_SIZE, height: MAP_SIZE };
paint(
  CreateGroundFromHeightMap("hills", heightMap, { width: 64, height: 64, subdivisions: 32, maxHeight: 4 }),
  "#8fbf7a",
);

const stairs = paint(CreateBox("stairs", { width: 3, height: 1.5, depth: 0.7 }), "#e6d5b8");
stairs.thinInstanceAdd([1, 2, 3, 4, 5].map((step) => Matrix.Translation(0, 0.25 * step - 0.75, 3.45 + 0.7 * step)));

const terrace = paint(CreateBox("terrace", { width: 6, height: 1.5, depth: 5 }), "#d9b88f");
terrace.position.set(0, 0.75, 9.8);

export const gem = paint(CreatePolyhedron("gem-nocol", { type: 1, size: 0.3 }), "#ffd700"); // The name makes it passable.
gem.position.set(0, 2.5, 10);

for (const mesh of [stairs, terrace, gem]) shadows.addShadowCaster(mesh);
