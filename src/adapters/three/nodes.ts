// What every part needs to know of a tree of three.js objects.
import type { Mesh, Object3D } from "three";
import { show } from "../../base/check.ts";

/** A node's name in its file. GLTFLoader strips dots and spaces from names, and keeps the original in `userData`. */
export function nameOf({ userData, name }: Object3D): string {
  return typeof userData.name === "string" ? userData.name : name;
}

/** Parents before children, in an order that clones keep. */
export function listNodes(root: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  root.traverse((node) => nodes.push(node));
  return nodes;
}

/** Thick lines are meshes too, but their triangles are made by a shader. */
export function hasTriangles(object: Object3D): object is Mesh {
  const { isMesh, geometry } = object as Mesh;
  return isMesh === true && !("isLineSegments2" in object) && geometry.hasAttribute("position");
}

export function checkObject(caller: string, object: Object3D): void {
  if (object?.isObject3D) return;
  throw new TypeError(`${caller}: expected an Object3D, got ${show(object)}. For a loaded glTF, pass gltf.scene.`);
}
