import { type ThreeElements, useFrame } from "@react-three/fiber";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { type Group, Matrix4, Quaternion, Vector3 } from "three";
import { checkRange, MAX_COORDINATE } from "../../base/check.ts";
import { checkNames, type OptionTable } from "../../base/options.ts";
import { type GravityField as Field, type GravityFieldOptions, removeGravityField } from "../../index.ts";
import { defined } from "../../level/marks/properties.ts";
import { GRAVITY_FIELDS } from "../../world/volumes/gravity-fields.ts";
import { type Kept, updateKept } from "./collision/kept.ts";
import { COMPONENT } from "./collision/tracker.ts";
import { useOwned, useRaise } from "./owned.ts";
import { readVectorProp, type VectorProp } from "./vectors.ts";
import { ORDER, useRuntime } from "./world.tsx";

/** For `<GravityField>`. Lengths and directions are in the frame of its group. */
export interface GravityFieldProps
  extends Pick<GravityFieldOptions, "strength" | "priority" | "name" | "userData">,
    Pick<ThreeElements["group"], "position" | "rotation" | "quaternion" | "scale"> {
  /** A ball, in which down is towards the centre. */
  radius?: number;
  /** With `radius`, a cylinder, in which down is towards this axis. */
  axis?: VectorProp;
  /** The cylinder's. Default 2,000 km. */
  length?: number;
  /** Down is away from the centre or axis. Default false. */
  repels?: boolean;
  /** In place of `radius`, the whole size of a box, in which down is its own -y. */
  size?: VectorProp;
  /** One direction for the whole field. */
  down?: VectorProp;
  /** The field's `key`, under a name that React passes on. By default one is derived. */
  fieldKey?: string;
  /** Called each time that it has been put into the world. */
  onReady?(field: Field): void;
  /** Only drawn. */
  children?: ReactNode;
}

const CALLER = "<GravityField>";

const PROPS: OptionTable<GravityFieldProps> = {
  ...{ position: { aka: "center|centre" }, rotation: {}, quaternion: {}, scale: {} },
  ...{ radius: {}, axis: {}, length: { aka: "height" }, repels: { aka: "away|outward|invert(ed)?" } },
  size: { aka: "min|max|box|args", hint: "It is the whole size of a box round the position." },
  down: { aka: "direction|up", hint: "It is the way that things fall." },
  strength: { aka: "gravity|force|acceleration" },
  ...{ priority: {}, name: {}, userData: {}, fieldKey: { aka: "id|meshKey" } },
  onReady: { aka: "onLoad(ed)?" },
  children: {},
};

/** The options of `addGravityField`, in world space. A round field that is stretched reaches as far as its longest side. */
function placeField(props: GravityFieldProps, matrix: Matrix4): GravityFieldOptions {
  const { radius, length, repels, strength, priority, name, fieldKey: key } = props;
  const [size, axis, down] = (["size", "axis", "down"] as const).map((it) =>
    readVectorProp(`${CALLER}: ${it}`, props[it]),
  );
  if (!size === (radius === undefined)) {
    throw new RangeError(`${CALLER}: give either a radius, for a ball or a cylinder, or a size, for a box.`);
  }
  const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  matrix.decompose(position, rotation, scale);
  const shared = defined({ strength, priority, name, key, repels, axis: axis?.transformDirection(matrix) });
  if (size) {
    const half = size.multiply(scale).divideScalar(2);
    const box = { min: position.clone().sub(half), max: position.clone().add(half) };
    const { x, y, z, w } = rotation;
    const way = (down ?? new Vector3(0, -1, 0)).transformDirection(matrix);
    return {
      ...shared,
      min: box.min.clone().min(box.max),
      max: box.max.max(box.min),
      rotation: { x, y, z, w },
      down: way,
    };
  }
  checkRange(`${CALLER}: radius`, radius, 0, MAX_COORDINATE, "It is how far the field reaches.");
  const times = matrix.getMaxScaleOnAxis();
  const more = defined({ length: length && length * times, down: down?.transformDirection(matrix) });
  return { ...shared, ...more, position, radius: (radius as number) * times };
}

/** Gives the space round its group a gravity of its own. */
export function GravityField(props: GravityFieldProps): ReactNode {
  checkNames(CALLER, props, PROPS);
  const { position, rotation, quaternion, scale, userData, onReady, children } = props;
  const { world } = useRuntime(CALLER);
  const group = useRef<Group>(null);
  const raise = useRaise();
  const remove = (field: Field): void => removeGravityField(world, field);
  const placed = useOwned(
    () => ({ kept: [] as Kept<Field>[], matrix: new Matrix4(), hasRendered: true }),
    ({ kept }) => updateKept(kept, [], remove),
    [world],
  );
  useLayoutEffect(() => {
    if (placed) placed.hasRendered = true;
  });

  useFrame(() => {
    if (!group.current || !placed) return;
    group.current.updateWorldMatrix(true, false);
    if (!placed.hasRendered && placed.matrix.equals(group.current.matrixWorld)) return;
    placed.hasRendered = false;
    try {
      const options = placeField(props, placed.matrix.copy(group.current.matrixWorld));
      const wanted = { description: JSON.stringify(options), add: () => GRAVITY_FIELDS.addNew(CALLER, world, options) };
      // What has been flattened has no room inside.
      const isChanged = updateKept(placed.kept, placed.matrix.determinant() === 0 ? [] : [wanted], remove);
      for (const { added } of placed.kept) {
        added.userData = userData;
        if (isChanged) onReady?.(added);
      }
    } catch (error) {
      raise(error);
    }
  }, ORDER.collision);

  return (
    <group ref={group} userData={COMPONENT} {...defined({ position, rotation, quaternion, scale })}>
      {children}
    </group>
  );
}
