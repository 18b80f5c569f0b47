// Makes a VRM anew over one view's nodes, since three-vrm cannot clone one.
import type { Material, Mesh, Object3D } from "three";
import type { VrmSource } from "./source.ts";
import type { Bind, ConstraintManager, ExpressionManager, LookAt, SpringManager, Vrm, VrmHumanoid } from "./types.ts";

/** Gives a view's copy of one of the VRM's nodes. */
type Find = <Node extends Object3D>(node: Node) => Node;

function construct<Like extends object>(like: Like, ...args: unknown[]): Like {
  return Reflect.construct(like.constructor, args);
}

function copyHumanoid(humanoid: VrmHumanoid, find: Find): VrmHumanoid {
  const bones = Object.entries(humanoid.humanBones).map(([bone, { node }]) => [bone, { node: find(node) }]);
  // The view poses the raw bones, so the normalized ones must not.
  return construct(humanoid, Object.fromEntries(bones), { autoUpdateHumanBones: false });
}

/** A material that an expression changes is copied into `materials`, so that one blush is not everyone's. */
function copyBind(bind: Bind, find: Find, materials: Map<Material, Material>): Bind {
  const { primitives, material } = bind;
  if (material && !materials.has(material)) materials.set(material, material.clone());
  return construct(bind, { ...bind, primitives: primitives?.map(find), material: material && materials.get(material) });
}

function copyExpressions(from: ExpressionManager, find: Find, materials: Map<Material, Material>): ExpressionManager {
  const manager = construct(from);
  for (const original of from.expressions) {
    const { expressionName, isBinary, overrideBlink, overrideLookAt, overrideMouth } = original;
    const expression = construct(original, expressionName);
    Object.assign(expression, { isBinary, overrideBlink, overrideLookAt, overrideMouth });
    for (const bind of original.binds) expression.addBind(copyBind(bind, find, materials));
    manager.registerExpression(expression);
  }
  return manager;
}

function copyLookAt(from: LookAt, humanoid: VrmHumanoid, expressions: ExpressionManager | undefined): LookAt {
  const old = from.applier;
  const ranges = [
    old.rangeMapHorizontalInner,
    old.rangeMapHorizontalOuter,
    old.rangeMapVerticalDown,
    old.rangeMapVerticalUp,
  ];
  const applier = construct(old, old.humanoid ? humanoid : expressions, ...ranges);
  if (old.faceFront) applier.faceFront?.copy(old.faceFront);
  const lookAt = construct(from, humanoid, applier);
  lookAt.offsetFromHeadBone.copy(from.offsetFromHeadBone);
  lookAt.faceFront.copy(from.faceFront);
  return lookAt;
}

function copyConstraints(from: ConstraintManager, find: Find): ConstraintManager {
  const manager = construct(from);
  for (const original of from.constraints) {
    const { destination, source, weight, aimAxis, rollAxis } = original;
    const constraint = construct(original, find(destination), find(source));
    manager.addConstraint(Object.assign(constraint, { weight }, aimAxis && { aimAxis }, rollAxis && { rollAxis }));
  }
  manager.setInitState();
  return manager;
}

/** three-vrm takes radii and forces to be in the world's units, whatever the scale of the model. */
function copySprings(from: SpringManager, find: Find, scale: number): SpringManager {
  const manager = construct(from);
  for (const original of from.colliders) {
    const { shape } = original;
    find(original).shape = construct(shape, { ...shape, radius: scale * (shape.radius ?? 0) });
  }
  // A copied node has the cache of its original, as plain data.
  for (const { center } of from.joints) if (center) delete find(center).userData.inverseCacheProxy;
  for (const original of from.joints) {
    const { bone, child, center, settings, colliderGroups } = original;
    const scaled = {
      ...settings,
      hitRadius: scale * settings.hitRadius,
      stiffness: scale * settings.stiffness,
      gravityPower: scale * settings.gravityPower,
    };
    const groups = colliderGroups.map((group) => ({ ...group, colliders: group.colliders.map(find) }));
    const joint = construct(original, find(bone), child && find(child), scaled, groups);
    manager.addJoint(Object.assign(joint, { center: center && find(center) }));
  }
  manager.setInitState();
  return manager;
}

/** `nodes` are a fresh copy of the model's, with no parent yet. The result lists only the materials that are its own. */
export function copyVrm({ vrm, nodes: originals }: VrmSource, nodes: readonly Object3D[], scale: number): Vrm {
  const copies = new Map(originals.map((node, i) => [node, nodes[i]]));
  const find = ((node) => copies.get(node) ?? node) as Find;
  const [scene] = nodes;
  // The gaze takes its bearings from the pose that it is made in, which must be the file's and not turned to face +z.
  const facing = scene.quaternion.clone();
  scene.quaternion.identity();
  scene.updateMatrixWorld(true);
  const materials = new Map<Material, Material>();
  const humanoid = copyHumanoid(vrm.humanoid, find);
  const expressionManager = vrm.expressionManager && copyExpressions(vrm.expressionManager, find, materials);
  const annotations = vrm.firstPerson?.meshAnnotations.map((it) => ({ ...it, meshes: it.meshes.map(find) }));
  const copy = construct(vrm, {
    scene,
    meta: vrm.meta,
    humanoid,
    expressionManager,
    firstPerson: vrm.firstPerson && construct(vrm.firstPerson, humanoid, annotations),
    lookAt: vrm.lookAt && copyLookAt(vrm.lookAt, humanoid, expressionManager),
    materials: [...materials.values()],
    nodeConstraintManager: vrm.nodeConstraintManager && copyConstraints(vrm.nodeConstraintManager, find),
    springBoneManager: vrm.springBoneManager && copySprings(vrm.springBoneManager, find, scale),
  });
  scene.quaternion.copy(facing);
  const own = (material: Material): Material => materials.get(material) ?? material;
  for (const mesh of nodes as Mesh[]) {
    if (mesh.isMesh) mesh.material = Array.isArray(mesh.material) ? mesh.material.map(own) : own(mesh.material);
  }
  return copy;
}
