// Makes tracks find their nodes, which three.js does by name.
import { type KeyframeTrack, type Object3D, PropertyBinding } from "three";
import { nameOf } from "../nodes.ts";

/** A track finds its node by name, so a node that its name does not find is given another. */
export function makeFindable(scene: Object3D, node: Object3D, index: number): string {
  const isPlain = node.name !== "" && PropertyBinding.sanitizeNodeName(node.name) === node.name;
  if (isPlain && PropertyBinding.findNode(scene, node.name) === node) return node.name;
  node.userData.name = nameOf(node);
  node.name = `${PropertyBinding.sanitizeNodeName(node.name)}_${index}`;
  return node.name;
}

export function readTarget({ name }: KeyframeTrack): { node: string; property: string } {
  const { nodeName, objectName, objectIndex, propertyName } = PropertyBinding.parseTrackName(name);
  return { node: objectName === "bones" ? String(objectIndex) : nodeName, property: propertyName };
}
