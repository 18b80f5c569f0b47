import { advanceWorld, getDrawPose, getMeshPose, type Mesh } from "surefoot";
import { applyControls, createControls, updateCamera } from "surefoot/controls";
import { findColliderMesh } from "surefoot/rapier";
import * as THREE from "three";
import { createYard } from "./yard.ts";

const HEAVY = 100;

const { world, physics, link, hero } = await createYard();
const scene = new THREE.Scene();
scene.background = new THREE.Color("#cfe3f0");
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(3, 8, 5);
scene.add(sun, new THREE.HemisphereLight("white", "#665544", 1.2));

function addView(geometry: THREE.BufferGeometry, color: string): THREE.Mesh {
  const view = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
  scene.add(view);
  return view;
}

const moving = new Map<Mesh, THREE.Mesh>();
physics.forEachCollider((collider) => {
  const mesh = findColliderMesh(link, collider);
  const half = collider.halfExtents();
  if (!mesh || !half) return;
  const mass = collider.parent()?.mass();
  const color = mass === undefined ? "#7fa36b" : mass > HEAVY ? "#4a3b30" : "#d9b078";
  const view = addView(new THREE.BoxGeometry(2 * half.x, 2 * half.y, 2 * half.z), color);
  view.position.copy(collider.translation());
  if (mass !== undefined) moving.set(mesh, view);
});
const { radius, height } = hero.settings;
const figure = addView(new THREE.CapsuleGeometry(radius, height - 2 * radius).translate(0, height / 2, 0), "#d9482b");

const camera = new THREE.PerspectiveCamera(50);
const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement);
function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();
const controls = createControls(world, hero, camera, { yaw: Math.PI, pitch: 0.55, distance: 9 });

let lastFrame: number | undefined;
renderer.setAnimationLoop((now) => {
  const seconds = (now - (lastFrame ?? now)) / 1000;
  lastFrame = now;
  applyControls(controls, seconds);
  advanceWorld(world, seconds);

  // Both poses are blended between the same two ticks, so a rider never slips on its crate.
  for (const [mesh, view] of moving) getMeshPose(world, mesh, { position: view.position, rotation: view.quaternion });
  figure.position.copy(getDrawPose(world, hero).position);
  updateCamera(controls, seconds);
  renderer.render(scene, camera);
});
