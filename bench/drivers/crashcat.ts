import {
  addBroadphaseLayer,
  addObjectLayer,
  capsule,
  createWorld,
  createWorldSettings,
  filter,
  kcc,
  MotionType,
  registerShapes,
  rigidBody,
  triangleMesh,
  updateWorld,
  type World,
} from "crashcat";
import type { Vec3 } from "surefoot";
import type { TriangleMesh } from "../../testing/shapes.ts";
import { BODY, GRAVITY, MAX_SLOPE_RADIANS, type Stage, TICK_SECONDS } from "./driver.ts";
import { manageWalkers, PADDING, PeerWalker, SNAP_DISTANCE, STAIRS } from "./peer.ts";

registerShapes([capsule.def, triangleMesh.def]);

const PULL: [number, number, number] = [0, -GRAVITY, 0];
const UPDATE = kcc.createDefaultUpdateSettings();
UPDATE.stickToFloorStepDown = [0, -SNAP_DISTANCE, 0];
UPDATE.walkStairsStepUp = [0, STAIRS.lift, 0];
UPDATE.walkStairsStepForwardTest = UPDATE.walkStairsMinStepForward = STAIRS.forward;

function createLevelWorld({ positions, indices }: TriangleMesh): World {
  const settings = createWorldSettings();
  const objectLayer = addObjectLayer(settings, addBroadphaseLayer(settings));
  const world = createWorld(settings);
  const shape = triangleMesh.create({ positions: Array.from(positions), indices: Array.from(indices) });
  rigidBody.create(world, { shape, objectLayer, motionType: MotionType.STATIC });
  updateWorld(world, undefined, TICK_SECONDS);
  return world;
}

function createCapsule({ x, y, z }: Vec3): ReturnType<typeof kcc.create> {
  const settings: Parameters<typeof kcc.create>[0] = {
    shape: capsule.create({ halfHeightOfCylinder: BODY.height / 2 - BODY.radius, radius: BODY.radius }),
    shapeOffset: [0, BODY.height / 2, 0],
    supportingVolumePlane: [0, 1, 0, -BODY.radius],
    maxSlopeAngle: MAX_SLOPE_RADIANS,
    characterPadding: PADDING,
    enhancedInternalEdgeRemoval: true,
  };
  return kcc.create(settings, [x, y, z], [0, 0, 0, 1]);
}

export function createStage(level: TriangleMesh): Stage {
  const world = createLevelWorld(level);
  const everything = filter.create(world.settings.layers);

  class CrashcatWalker extends PeerWalker {
    private readonly body = createCapsule(this.feet);

    protected move(velocity: Vec3): boolean {
      const { body, feet } = this;
      body.linearVelocity[0] = velocity.x;
      body.linearVelocity[1] = velocity.y;
      body.linearVelocity[2] = velocity.z;
      kcc.update(world, body, TICK_SECONDS, PULL, UPDATE, undefined, everything);
      feet.x = body.position[0];
      feet.y = body.position[1] + PADDING;
      feet.z = body.position[2];
      return body.ground.state === kcc.GroundState.ON_GROUND;
    }
  }

  return manageWalkers(CrashcatWalker);
}
