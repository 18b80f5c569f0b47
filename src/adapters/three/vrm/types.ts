// What is used of three-vrm 3.5. Its own declarations do not resolve under Node's rules for modules.
import type { Material, Mesh, Object3D, Vector3 } from "three";

export interface Vrm {
  readonly scene: Object3D;
  readonly meta: unknown;
  readonly humanoid: VrmHumanoid;
  readonly expressionManager?: ExpressionManager;
  readonly firstPerson?: { readonly meshAnnotations: { meshes: Mesh[] }[] };
  readonly lookAt?: LookAt;
  readonly materials?: (Material & { update?(seconds: number): void })[];
  readonly nodeConstraintManager?: ConstraintManager;
  readonly springBoneManager?: SpringManager;
  update(seconds: number): void;
}

export interface VrmHumanoid {
  readonly humanBones: Record<string, { node: Object3D }>;
  getRawBoneNode(bone: string): Object3D | null;
  getNormalizedBoneNode(bone: string): Object3D | null;
}

export interface ExpressionManager {
  readonly expressions: Expression[];
  getExpression(name: string): Expression | null;
  registerExpression(expression: Expression): void;
  getValue(name: string): number | null;
  setValue(name: string, weight: number): void;
}

export interface Expression extends Object3D, Record<`override${"Blink" | "LookAt" | "Mouth"}`, string> {
  readonly expressionName: string;
  readonly isBinary: boolean;
  readonly binds: readonly Bind[];
  weight: number;
  addBind(bind: Bind): void;
}

/** It changes either morph targets or a material. Its fields are also the options of its constructor. */
export interface Bind {
  readonly primitives?: Mesh[];
  readonly material?: Material;
}

export interface LookAt {
  /** One that turns the eyes' bones has a `humanoid` and a `faceFront`. The other kind sets expressions. */
  readonly applier: { humanoid?: VrmHumanoid; faceFront?: Vector3 } & Record<
    `rangeMap${"HorizontalInner" | "HorizontalOuter" | "VerticalDown" | "VerticalUp"}`,
    unknown
  >;
  readonly offsetFromHeadBone: Vector3;
  readonly faceFront: Vector3;
  target?: Object3D | null;
  /** Degrees. */
  yaw: number;
  pitch: number;
  getLookAtWorldPosition(out: Vector3): Vector3;
  lookAt(point: Vector3): void;
  reset(): void;
}

interface Constraint {
  readonly destination: Object3D;
  readonly source: Object3D;
  readonly weight: number;
  readonly aimAxis?: string;
  readonly rollAxis?: string;
}

export interface ConstraintManager {
  readonly constraints: Set<Constraint>;
  addConstraint(constraint: Constraint): void;
  setInitState(): void;
}

interface Collider extends Object3D {
  shape: { radius?: number };
}

interface SpringJoint {
  readonly bone: Object3D;
  readonly child: Object3D | null;
  readonly settings: Record<"hitRadius" | "stiffness" | "gravityPower", number> & { gravityDir: Vector3 };
  readonly colliderGroups: { colliders: Collider[] }[];
  center: Object3D | null;
}

export interface SpringManager {
  readonly joints: Set<SpringJoint>;
  readonly colliders: Collider[];
  addJoint(joint: SpringJoint): void;
  setInitState(): void;
  reset(): void;
}
