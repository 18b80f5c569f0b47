// A model as plain data, for an adapter that reads its engine's nodes once and need not follow them after that.
import type { RigNode } from "../../../animation/rig.ts";
import { compose, IDENTITY } from "../../../base/matrix.ts";
import type { Quat } from "../../../base/pose.ts";
import { addVec3, readVec3, type Vec3, vec3 } from "../../../base/vector.ts";
import { compose as composeTurns, NO_TURN, readQuat, rotate } from "../../humanoid/rotations.ts";
import { bindClips, createRig, type TrackReader } from "../clips/tracks.ts";
import type { SceneMesh, SceneReader, VertexLocator } from "../scene.ts";
import type { TrackRecord } from "./clips.ts";
import { boundMeshes, createLocator, listMatrices, type MeshRecord, PULLS } from "./vertices.ts";

export type NodeRecord = Required<RigNode>;

export interface SceneRecord {
  /** The first holds the rest. It is replaced when the model is moved. */
  readonly nodes: NodeRecord[];
  readonly meshes: readonly MeshRecord[];
}

/** The same node in a parent whose x is negated. A mirror that it had, such as a glTF's in a left-handed scene, is gone. */
export function mirrorNode(node: NodeRecord): NodeRecord {
  const [{ x, y, z, w }, place, size] = [readQuat(node.rotation), node.translation, node.scale];
  const scale = [-size[0], size[1], size[2]];
  // Two axes that are mirrored are half a turn about the third.
  const isTurn = scale.filter((part) => part < 0).length === 2;
  const half = isTurn ? readQuat([...scale.map((part) => Number(part >= 0)), 0]) : NO_TURN;
  const turn = composeTurns({ x, y: -y, z: -z, w }, half);
  return {
    ...node,
    translation: [0 - place[0], place[1], place[2]],
    rotation: [turn.x, turn.y, turn.z, turn.w],
    scale: isTurn ? scale.map(Math.abs) : scale,
  };
}

function moveNode(node: NodeRecord, turn: Quat, shift: Vec3): NodeRecord {
  const place = addVec3(vec3(), rotate(turn, readVec3(vec3(), node.translation, 0)), shift);
  const { x, y, z, w } = composeTurns(turn, readQuat(node.rotation));
  return { ...node, translation: [place.x, place.y, place.z], rotation: [x, y, z, w] };
}

function describeMesh({ node, positions, skin }: MeshRecord): SceneMesh {
  const vertexCount = positions.length / 3;
  if (!skin) return { node, vertexCount, skin };
  const boneAt = (vertex: number, pull: number): number => skin.bones[PULLS * vertex + pull];
  const weightAt = (vertex: number, pull: number): number => skin.weights[PULLS * vertex + pull];
  return { node, vertexCount, skin: { joints: skin.joints, count: vertexCount, width: PULLS, boneAt, weightAt } };
}

/** A node's id is its name, unless an earlier node has that. */
export function readRecords({ nodes, meshes }: SceneRecord): SceneReader {
  const names = nodes.map(({ name }) => name);
  const ids = names.map((name, node) => (names.indexOf(name) === node ? name : `${name}#${node}`));
  const byId = new Map(ids.map((id, node) => [id, node]));
  const byNode = new Map(meshes.map((mesh) => [mesh.node, mesh]));
  const bones = new Set(meshes.flatMap(({ skin }) => skin?.joints ?? []));
  const readWeights = (node: number): readonly number[] => byNode.get(node)?.morphWeights ?? [];
  const tracks: TrackReader = {
    nodeCount: nodes.length,
    findTarget({ id, path, weight }: TrackRecord) {
      const joint = byId.get(id);
      return joint === undefined || (weight ?? -1) >= readWeights(joint).length ? null : { joint, path, weight };
    },
    readWeights,
    readKeys: (track: TrackRecord) => track,
  };
  function move(turn: Quat, shift: Vec3): void {
    nodes[0] = moveNode(nodes[0], turn, shift);
  }
  return {
    readNodes: () => [...nodes],
    listNames: () => names,
    isBone: (node) => bones.has(node),
    readMeshes: () => meshes.map(describeMesh),
    locateVertices(): (node: number) => VertexLocator {
      const matrices = listMatrices(nodes);
      return (node) => createLocator(byNode.get(node) as MeshRecord, matrices);
    },
    measureBounds: () => boundMeshes(nodes, meshes, true),
    isAtOrigin: () =>
      compose(nodes[0].translation, nodes[0].rotation, nodes[0].scale).every((it, i) => it === IDENTITY[i]),
    move,
    lift: (height) => move(NO_TURN, vec3(0, height, 0)),
    hasNode: (id) => byId.has(id),
    identify: (node) => ids[node],
    bindTracks: (animations) => bindClips(tracks, animations),
    toRig(animations, bound, first) {
      const kept = nodes.slice(first).map((node) => ({ ...node, parent: node.parent - first }));
      return createRig(kept, animations, bound, first);
    },
  };
}
