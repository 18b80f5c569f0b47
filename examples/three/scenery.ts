// Plain three.js: nothing here knows of Surefoot.
import * as THREE from "three";

function createBlock(color: string, size: THREE.Vector3Tuple, position: THREE.Vector3Tuple): THREE.Mesh {
  const block = new THREE.Mesh(new THREE.BoxGeometry(...size), new THREE.MeshStandardMaterial({ color }));
  block.position.set(...position);
  block.castShadow = block.receiveShadow = true;
  return block;
}

export const gem = new THREE.Mesh(new THREE.OctahedronGeometry(0.4), new THREE.MeshStandardMaterial({ color: "gold" }));
gem.name = "gem-nocol"; // The name makes it passable.
gem.position.set(0, 2.5, 10);

const sun = new THREE.DirectionalLight("#fff2dd", 2);
sun.position.set(-6, 14, -5);
sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -16, right: 16, top: 16, bottom: -16 });

export const scene = new THREE.Scene().add(
  sun,
  new THREE.HemisphereLight("#dce9ff", "#b9a98f", 1.6),
  createBlock("#8fbf7a", [26, 1, 26], [0, -0.5, 2]),
  ...[1, 2, 3, 4, 5].map((step) => createBlock("#e6d5b8", [3, 0.25 * step, 0.7], [0, 0.125 * step, 3.45 + 0.7 * step])),
  createBlock("#d9b88f", [6, 1.5, 5], [0, 0.75, 9.8]),
  createBlock("#6f9fd0", [2, 1, 2], [5, 0.5, 6]),
  gem,
);
scene.background = new THREE.Color("#bfdcf2");

export const camera = new THREE.PerspectiveCamera(55);
export const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

function fitWindow(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
window.addEventListener("resize", fitWindow);
fitWindow();
