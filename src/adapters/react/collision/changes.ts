// Notices what has changed in a three.js object since the last look. Nothing in three.js or React announces that.
import {
  type BatchedMesh,
  type BufferAttribute,
  type InstancedMesh,
  type InterleavedBufferAttribute,
  type Material,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
} from "three";
import { createHash, hashNumbers } from "../../../base/hash.ts";
import { hasTriangles } from "../../three/nodes.ts";
import { isDisplaced, nameUvs } from "../../three/scene/displacement.ts";

/** An object as it was last seen. */
export interface Sighting {
  readonly matrix: Matrix4;
  /** All that decides its triangles, but for its instances. */
  readonly shape: number[];
  instanceCount: number;
  /** Of its instances' matrices. */
  instanceDigest: number;
  name: string;
  userData: object | null;
  properties: string;
}

interface Versioned {
  readonly array: ArrayLike<number>;
  readonly version: number;
}

const digests = new WeakMap<object, Versioned & { digest: number }>();
const shape: number[] = [];

export function createSighting(): Sighting {
  return {
    matrix: new Matrix4(),
    shape: [],
    instanceCount: 0,
    instanceDigest: 0,
    name: "",
    userData: null,
    properties: "",
  };
}

export function noteMove(seen: Sighting, matrix: Matrix4): boolean {
  if (seen.matrix.equals(matrix)) return false;
  seen.matrix.copy(matrix);
  return true;
}

/** Only plain values can be marks, and objects may refer to one another. */
export function describeProperties(userData: object): string {
  return Object.entries(userData)
    .filter(([, value]) => Object(value) !== value)
    .map((entry) => entry.map(String))
    .join();
}

/** Its name and properties. Games keep running values in `userData` too, so that is read only when a render may have set it. */
export function noteMarks(seen: Sighting, { name, userData }: Object3D, hasRendered: boolean): boolean {
  if (name === seen.name && userData === seen.userData && !hasRendered) return false;
  const properties = describeProperties(userData);
  const isChanged = name !== seen.name || properties !== seen.properties;
  Object.assign(seen, { name, userData, properties });
  return isChanged;
}

export function noteShape(seen: Sighting, object: Object3D): boolean {
  const length = hasTriangles(object) ? readShape(object) : 0;
  let isChanged = length !== seen.shape.length;
  for (let i = 0; i < length; i++) {
    isChanged ||= !Object.is(seen.shape[i], shape[i]);
    seen.shape[i] = shape[i];
  }
  if (isChanged) seen.shape.length = length;
  return isChanged;
}

export function noteInstances(seen: Sighting, object: Object3D): boolean {
  const { instanceCount, instanceDigest } = seen;
  if ((object as InstancedMesh).isInstancedMesh) {
    seen.instanceCount = (object as InstancedMesh).count;
    seen.instanceDigest = digestAttribute((object as InstancedMesh).instanceMatrix);
  } else if ((object as BatchedMesh).isBatchedMesh) {
    // A batch gives no public sign that an instance has moved.
    const texture = Reflect.get(object, "_matricesTexture");
    seen.instanceCount = (object as BatchedMesh).instanceCount;
    seen.instanceDigest = digestNumbers(texture, texture.image.data, texture.version);
  }
  return seen.instanceCount !== instanceCount || seen.instanceDigest !== instanceDigest;
}

/** Fills the start of `shape`, and returns how much of it. */
function readShape(mesh: Mesh): number {
  const { geometry, material, morphTargetInfluences } = mesh;
  let length = 0;
  shape[length++] = digestAttribute(geometry.attributes.position);
  shape[length++] = digestAttribute(geometry.index);
  shape[length++] = geometry.drawRange.start;
  shape[length++] = geometry.drawRange.count;
  if (morphTargetInfluences) for (const influence of morphTargetInfluences) shape[length++] = influence;
  if (!Array.isArray(material)) length = readDisplacement(mesh, material, length);
  else for (const one of material) length = readDisplacement(mesh, one, length);
  const bones = (mesh as SkinnedMesh).skeleton?.bones;
  for (let i = 0; bones && i < bones.length; i++) {
    for (const element of bones[i].matrix.elements) shape[length++] = element;
  }
  return length;
}

/** Goes on filling `shape` from `start`. */
function readDisplacement({ geometry: { attributes } }: Mesh, material: Material, start: number): number {
  if (!isDisplaced(material)) return start;
  const { displacementMap: map, displacementScale, displacementBias } = material;
  let length = start;
  shape[length++] = displacementScale;
  shape[length++] = displacementBias;
  shape[length++] = map.source.id;
  shape[length++] = map.source.version;
  shape[length++] = map.wrapS;
  shape[length++] = map.wrapT;
  shape[length++] = digestAttribute(attributes.normal);
  shape[length++] = digestAttribute(attributes[nameUvs(map)]);
  if (map.matrixAutoUpdate) map.updateMatrix();
  for (const element of map.matrix.elements) shape[length++] = element;
  return length;
}

function digestAttribute(attribute: BufferAttribute | InterleavedBufferAttribute | null | undefined): number {
  if (!attribute) return 0;
  const buffer = "data" in attribute ? attribute.data : attribute;
  return digestNumbers(buffer, buffer.array, buffer.version);
}

/** Goes by the contents, since renders and helpers often write the same numbers again. */
function digestNumbers(owner: object, array: ArrayLike<number>, version: number): number {
  const known = digests.get(owner);
  if (known?.array === array && known.version === version) return known.digest;
  const digest = hashNumbers(createHash(), array).low;
  digests.set(owner, { array, version, digest });
  return digest;
}
