import Rapier from "@dimforge/rapier3d-compat";
import type { Vec3 } from "surefoot";
import type { TriangleMesh } from "../../testing/shapes.ts";
import {
  BODY,
  type EditableStage,
  GRAVITY,
  type Level,
  MAX_SLOPE_RADIANS,
  PROP_SIZE,
  type Stage,
  TICK_SECONDS,
} from "./driver.ts";
import { manageWalkers, PADDING, PeerWalker, SNAP_DISTANCE } from "./peer.ts";

await Rapier.init();

const HALF_HEIGHT = BODY.height / 2;
const MIN_GROUND_NORMAL_Y = Math.cos(MAX_SLOPE_RADIANS);
const STEP_LIFT = 0.75 * BODY.stepHeight;
const MIN_STEP_WIDTH = 0.1;
const MESH_FLAGS =
  Rapier.TriMeshFlags.DELETE_DEGENERATE_TRIANGLES |
  Rapier.TriMeshFlags.DELETE_DUPLICATE_TRIANGLES |
  Rapier.TriMeshFlags.FIX_INTERNAL_EDGES_TWO_SIDED;

const wished = { x: 0, y: 0, z: 0 };
const moved = { x: 0, y: 0, z: 0 };
const centre = { x: 0, y: 0, z: 0 };
const collision = new Rapier.CharacterCollision();

function createController(world: Rapier.World): Rapier.KinematicCharacterController {
  const controller = world.createCharacterController(PADDING);
  controller.setMaxSlopeClimbAngle(MAX_SLOPE_RADIANS);
  controller.setMinSlopeSlideAngle(MAX_SLOPE_RADIANS);
  controller.setNormalNudgeFactor(1e-4);
  controller.enableAutostep(STEP_LIFT, MIN_STEP_WIDTH, false);
  controller.enableSnapToGround(SNAP_DISTANCE);
  return controller;
}

function hitWalkableFace(controller: Rapier.KinematicCharacterController): boolean {
  for (let index = controller.numComputedCollisions() - 1; index >= 0; index--) {
    controller.computedCollision(index, collision);
    if (collision.normal1.y >= MIN_GROUND_NORMAL_Y) return true;
  }
  return false;
}

function toCentre(feet: Vec3): Vec3 {
  centre.x = feet.x;
  centre.y = feet.y + HALF_HEIGHT;
  centre.z = feet.z;
  return centre;
}

function createWorld(): Rapier.World {
  return new Rapier.World({ x: 0, y: -GRAVITY, z: 0 });
}

function addLevel(world: Rapier.World, level: Level): void {
  if ("heights" in level) {
    const { heights, side, spacing } = level;
    const width = (side - 1) * spacing;
    const byColumn = heights.map((_, at) => heights[(at % side) * side + Math.floor(at / side)]);
    const size = { x: width, y: 1, z: width };
    const field = Rapier.ColliderDesc.heightfield(
      side - 1,
      side - 1,
      byColumn,
      size,
      Rapier.HeightFieldFlags.FIX_INTERNAL_EDGES,
    );
    world.createCollider(field.setTranslation(width / 2, 0, width / 2));
  } else if ("places" in level) {
    // Its bindings can neither share a shape nor scale one.
    for (const {
      position: { x, y, z },
      rotation,
      scale,
    } of level.places) {
      const copy = Rapier.ColliderDesc.trimesh(
        level.mesh.positions.map((it) => it * scale),
        level.mesh.indices,
      );
      world.createCollider(copy.setTranslation(x, y, z).setRotation(rotation));
    }
  } else world.createCollider(Rapier.ColliderDesc.trimesh(level.positions, level.indices, MESH_FLAGS));
}

export function createStage(level: Level, world = createWorld(), filter?: number): Stage {
  addLevel(world, level);
  // The only step of the world. Walkers come later, so they stay out of the broad phase and cost no dynamics.
  world.step();
  const controller = createController(world);

  class RapierWalker extends PeerWalker {
    readonly collider = world.createCollider(Rapier.ColliderDesc.capsule(HALF_HEIGHT - BODY.radius, BODY.radius));

    constructor(feet: Vec3) {
      super(feet);
      this.collider.setTranslation(toCentre(feet));
    }

    protected move(velocity: Vec3): boolean {
      wished.x = velocity.x * TICK_SECONDS;
      wished.y = velocity.y * TICK_SECONDS;
      wished.z = velocity.z * TICK_SECONDS;
      controller.computeColliderMovement(this.collider, wished, filter);
      controller.computedMovement(moved);
      this.feet.x += moved.x;
      this.feet.y += moved.y;
      this.feet.z += moved.z;
      this.collider.setTranslation(toCentre(this.feet));
      // To Rapier, even a cliff is ground if it faces up at all.
      return controller.computedGrounded() && (this.grounded || hitWalkableFace(controller));
    }
  }

  return manageWalkers(RapierWalker, ({ collider }) => world.removeCollider(collider, false));
}

export function createEditableStage(level: TriangleMesh): EditableStage {
  const world = createWorld();
  const stage = createStage(level, world, Rapier.QueryFilterFlags.EXCLUDE_SENSORS);
  const box = Rapier.ColliderDesc.cuboid(PROP_SIZE.x / 2, PROP_SIZE.y / 2, PROP_SIZE.z / 2);
  return {
    ...stage,
    addProp({ x, y, z }, isTrigger) {
      const prop = world.createCollider(box.setTranslation(x, y, z).setSensor(isTrigger));
      return () => world.removeCollider(prop, false);
    },
    settle: () => world.step(),
    step() {
      world.step(); // Until then, queries miss a new collider.
      stage.step();
    },
  };
}
