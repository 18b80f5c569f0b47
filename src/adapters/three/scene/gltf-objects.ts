// Undoes what GLTFLoader makes of a file's nodes: it renames them, and splits one that has several parts into a group.
import type { Mesh, Object3D } from "three";
import { MADE_UP_NAME, type Nameable, type Named, nameNode, restoreName } from "../../../level/marks/names.ts";

/** One node of a file, or one object of a scene that was made in code. */
export interface Unpacked extends Named {
  /** What draws its mesh: itself, or one object for each material. */
  drawers: Object3D[];
  isLightOrCamera: boolean;
  children: Object3D[];
}

/** Added to the name of each copy of a mesh that several nodes share. */
const COPY = /_instance_\d+$/;
/** Added to a name that is already taken. */
const NUMBER = /_\d+$/;
/** The name of a light that has none. */
const MADE_UP_LIGHT = /^light_\d+$/;

function describe({ name, userData }: Object3D): Nameable {
  const { gltfExtensions, ...extras } = userData;
  return { name, extras: gltfExtensions ? extras : userData };
}

/** Whether it has the name that the loader keeps for a node, or a property that took its place. */
function hasFileName({ userData }: Object3D): boolean {
  return typeof userData.name === "string";
}

/** Whether `userData.name` is the name of its node, and not a property. */
export function isNamedNode(object: Object3D): boolean {
  const own = describe(object);
  return restoreName(own).extras !== own.extras;
}

function isLightOrCamera(object: Object3D): boolean {
  return "isLight" in object || "isCamera" in object;
}

/** Whether it could be a part of its parent's node. Such a part has no place or name of its own. */
function isPart(object: Object3D | undefined): object is Object3D {
  if (!object || isNamedNode(object)) return false;
  const { position, quaternion, scale } = object;
  return position.lengthSq() === 0 && quaternion.w === 1 && scale.x === 1 && scale.y === 1 && scale.z === 1;
}

function isPrimitive(object: Object3D | undefined): object is Mesh {
  return isPart(object) && (object as Mesh).geometry?.type === "BufferGeometry" && object.children.length === 0;
}

function isAmongFileNodes({ parent }: Object3D): boolean {
  return parent !== null && (parent.children.some(hasFileName) || hasFileName(parent) || isAmongFileNodes(parent));
}

/** The loader gives a spot or sun a first child to shine at. */
function findTargets(object: Object3D): Object3D[] {
  const [first] = object.children;
  const isTarget = "isLight" in object && "target" in object && first?.type === "Object3D" && first.position.z === -1;
  return isTarget && first.children.length === 0 ? [first] : [];
}

/** The children that draw a mesh of several materials. They come first, and are named "Cube", "Cube_1" and so on. */
function findPrimitives(group: Object3D): { name: string; drawers: Object3D[] } | null {
  const { children } = group;
  if (group.type !== "Group" || "materialLibraries" in group || !isPrimitive(children[1])) return null;
  const name = children[1].name.replace(NUMBER, "");
  const end = children.findIndex(
    (it, at) => !isPrimitive(it) || (it.name.replace(NUMBER, "") !== name && (at > 0 || it.name !== name)),
  );
  const drawers = end < 0 ? children : children.slice(0, end);
  if (drawers.length < 2 || name === children[1].name || MADE_UP_NAME.test(children[1].name)) return null;
  // With no name from a file, it could as well be a scene or a group of the game's own.
  const mayBeNode = group.parent !== null && (hasFileName(group) || group.name.replace(COPY, "") === "");
  const isNode = isNamedNode(group) || (mayBeNode && (children[0].name === name || isAmongFileNodes(group)));
  return isNode ? { name, drawers } : null;
}

/** A bone's mesh, light and camera are its first children. So are those of any node that has more than one of them. */
function findAttachments(object: Object3D): Object3D[] {
  const isBone = "isBone" in object;
  if (!isBone && !(object.type === "Group" && (hasFileName(object) || object.name === ""))) return [];
  const [first] = object.children;
  const hasMesh = isPrimitive(first) || (isPart(first) && findPrimitives(first)?.drawers === first.children);
  let count = Number(hasMesh);
  while (count < 3 && isPart(object.children[count]) && isLightOrCamera(object.children[count])) count++;
  const isNode = isBone || (count > 1 && (hasFileName(object) || isAmongFileNodes(object)));
  return isNode ? object.children.slice(0, count) : [];
}

/** The mesh that an object stands for as a whole, if any. */
function findMesh(object: Object3D): (Nameable & { drawers: Object3D[] }) | undefined {
  if ("geometry" in object) return { ...describe(object), name: object.name.replace(COPY, ""), drawers: [object] };
  const primitives = findPrimitives(object);
  return primitives ? { ...primitives, extras: describe(primitives.drawers[0]).extras } : undefined;
}

/** An unnamed node takes the name of its mesh, light or camera. Elsewhere than in a file, the name is its own. */
function hasBorrowedName(object: Object3D): boolean {
  if ("isLight" in object && MADE_UP_LIGHT.test(object.name.replace(COPY, ""))) return true;
  if (hasFileName(object) || !object.parent) return false;
  return isLightOrCamera(object) ? isAmongFileNodes(object) : "geometry" in object && hasFileName(object.parent);
}

export function unpack(object: Object3D): Unpacked {
  const whole = findMesh(object);
  const attachments = whole ? [] : findAttachments(object);
  const mesh = whole ?? (attachments[0] && findMesh(attachments[0]));
  const drawers = mesh?.drawers ?? [];
  const own = restoreName(describe(object));
  const isOneObject = drawers[0] === object;
  const name = isNamedNode(object) ? own.name : hasBorrowedName(object) ? "" : own.name.replace(COPY, "");
  const parts = new Set([...drawers, ...attachments, ...findTargets(object)]);
  return {
    ...nameNode({ ...own, name }, mesh && { name: mesh.name, extras: isOneObject ? {} : mesh.extras }),
    drawers,
    isLightOrCamera: [object, ...attachments].some(isLightOrCamera),
    children: object.children.filter((child) => !parts.has(child)),
  };
}

function isFromFile(object: Object3D): boolean {
  if (hasFileName(object) || MADE_UP_NAME.test(object.name.replace(COPY, ""))) return true;
  return object.name.replace(COPY, "") === "" && object.children.some(isFromFile);
}

/** Whether it is a `gltf.scene`, which stands for no node. */
export function isFileScene(object: Object3D, { drawers, children }: Unpacked): boolean {
  const isBareGroup = object.type === "Group" && drawers.length === 0 && children.length === object.children.length;
  return isBareGroup && !isNamedNode(object) && children.some(isFromFile);
}
