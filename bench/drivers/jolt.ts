import loadJolt from "jolt-physics/wasm-compat";
import type { Vec3 } from "surefoot";
import type { TriangleMesh } from "../../testing/shapes.ts";
import {
  BODY,
  type EditableStage,
  type Field,
  GRAVITY,
  type Level,
  MAX_SLOPE_RADIANS,
  PROP_SIZE,
  type Stage,
  TICK_SECONDS,
} from "./driver.ts";
import { manageWalkers, PADDING, PeerWalker, SNAP_DISTANCE, STAIRS } from "./peer.ts";

const Jolt = await loadJolt();
type Engine = InstanceType<typeof Jolt.JoltInterface>;
type Capsule = InstanceType<typeof Jolt.CharacterVirtual>;

const LEVEL_LAYER = 0;
const WALKER_LAYER = 1;
/** An IndexedTriangle is three corners, a material and user data. */
const WORDS_PER_TRIANGLE = 5;
const NO_ROTATION = new Jolt.Quat(0, 0, 0, 1);

function createEngine(props = 0): Engine {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(LEVEL_LAYER, WALKER_LAYER);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(2, 1);
  for (const layer of [LEVEL_LAYER, WALKER_LAYER])
    layers.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(0));

  const settings = new Jolt.JoltSettings();
  settings.mMaxBodyPairs = settings.mMaxContactConstraints = 16;
  settings.mMaxBodies = 16 + props;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 2);
  return new Jolt.JoltInterface(settings);
}

/** Copies straight into Jolt's heap. A call for each vertex would time the bindings instead of the engine. */
function describeMesh({ positions, indices }: TriangleMesh): InstanceType<typeof Jolt.MeshShapeSettings> {
  const mesh = new Jolt.MeshShapeSettings();
  const count = indices.length / 3;
  mesh.mTriangleVertices.resize(positions.length / 3);
  mesh.mIndexedTriangles.resize(count);
  Jolt.HEAPF32.set(positions, Jolt.getPointer(mesh.mTriangleVertices.at(0)) / 4);

  const words = Jolt.HEAPU32.subarray(Jolt.getPointer(mesh.mIndexedTriangles.at(0)) / 4);
  words.fill(0, 0, count * WORDS_PER_TRIANGLE);
  for (let triangle = 0; triangle < count; triangle++) {
    for (let corner = 0; corner < 3; corner++) {
      words[triangle * WORDS_PER_TRIANGLE + corner] = indices[triangle * 3 + corner];
    }
  }
  mesh.Sanitize();
  return mesh;
}

function describeField({ heights, side, spacing }: Field): InstanceType<typeof Jolt.HeightFieldShapeSettings> {
  const field = new Jolt.HeightFieldShapeSettings();
  field.mScale.Set(spacing, 1, spacing);
  field.mSampleCount = side;
  field.mHeightSamples.resize(heights.length);
  Jolt.HEAPF32.set(heights, Jolt.getPointer(field.mHeightSamples.data()) / 4);
  return field;
}

function addLevel(engine: Engine, level: Level): void {
  const settings = "heights" in level ? describeField(level) : describeMesh("places" in level ? level.mesh : level);
  const shape = settings.Create();
  if (shape.HasError()) throw new Error(`Jolt refused the level: ${shape.GetError().c_str()}`);
  const origin = new Jolt.RVec3(0, 0, 0);
  const size = new Jolt.Vec3();
  const body = new Jolt.BodyCreationSettings(shape.Get(), origin, NO_ROTATION, Jolt.EMotionType_Static, LEVEL_LAYER);
  const bodies = engine.GetPhysicsSystem().GetBodyInterface();
  if ("places" in level) {
    for (const { position, rotation, scale } of level.places) {
      body.mPosition.Set(position.x, position.y, position.z);
      body.mRotation.Set(rotation.x, rotation.y, rotation.z, rotation.w);
      size.Set(scale, scale, scale);
      body.SetShape(new Jolt.ScaledShape(shape.Get(), size));
      bodies.CreateAndAddBody(body, Jolt.EActivation_DontActivate);
    }
  } else bodies.CreateAndAddBody(body, Jolt.EActivation_DontActivate);
  engine.GetPhysicsSystem().OptimizeBroadPhase();
  shape.Clear();
  for (const spent of [body, origin, size, settings]) Jolt.destroy(spent);
}

function describeCapsule(): InstanceType<typeof Jolt.CharacterVirtualSettings> {
  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = new Jolt.CapsuleShape(BODY.height / 2 - BODY.radius, BODY.radius);
  settings.mShapeOffset.Set(0, BODY.height / 2, 0);
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -BODY.radius);
  settings.mMaxSlopeAngle = MAX_SLOPE_RADIANS;
  settings.mCharacterPadding = PADDING;
  settings.mBackFaceMode = Jolt.EBackFaceMode_CollideWithBackFaces;
  settings.mEnhancedInternalEdgeRemoval = false;
  return settings;
}

/** Makes once everything that ExtendedUpdate takes, and returns the call that moves one capsule by a tick. */
function createMover(engine: Engine): (capsule: Capsule, velocity: Vec3) => void {
  const settings = new Jolt.ExtendedUpdateSettings();
  settings.mStickToFloorStepDown.Set(0, -SNAP_DISTANCE, 0);
  settings.mWalkStairsStepUp.Set(0, STAIRS.lift, 0);
  settings.mWalkStairsStepForwardTest = settings.mWalkStairsMinStepForward = STAIRS.forward;
  const broad = new Jolt.DefaultBroadPhaseLayerFilter(engine.GetObjectVsBroadPhaseLayerFilter(), WALKER_LAYER);
  const layers = new Jolt.DefaultObjectLayerFilter(engine.GetObjectLayerPairFilter(), WALKER_LAYER);
  const bodies = new Jolt.BodyFilter();
  const shapes = new Jolt.ShapeFilter();
  const gravity = new Jolt.Vec3(0, -GRAVITY, 0);
  const scratch = new Jolt.Vec3();
  const allocator = engine.GetTempAllocator();
  return (capsule, { x, y, z }) => {
    scratch.Set(x, y, z);
    capsule.SetLinearVelocity(scratch);
    capsule.ExtendedUpdate(TICK_SECONDS, gravity, settings, broad, layers, bodies, shapes, allocator);
  };
}

export function createStage(level: Level, engine = createEngine("places" in level ? level.places.length : 0)): Stage {
  const freeBefore = engine.sGetFreeMemory();
  addLevel(engine, level);
  const levelBytes = freeBefore - engine.sGetFreeMemory();
  const settings = describeCapsule();
  const moveCapsule = createMover(engine);
  const onGround = Jolt.EGroundState_OnGround;

  class JoltWalker extends PeerWalker {
    readonly start = new Jolt.RVec3(this.feet.x, this.feet.y, this.feet.z);
    readonly capsule = new Jolt.CharacterVirtual(settings, this.start, NO_ROTATION, engine.GetPhysicsSystem());

    protected move(velocity: Vec3): boolean {
      moveCapsule(this.capsule, velocity);
      const position = this.capsule.GetPosition();
      this.feet.x = position.GetX();
      this.feet.y = position.GetY() + PADDING; // Jolt holds the shape this far above its position.
      this.feet.z = position.GetZ();
      return this.capsule.GetGroundState() === onGround;
    }
  }

  return {
    levelBytes,
    ...manageWalkers(JoltWalker, ({ capsule, start }) => {
      Jolt.destroy(capsule);
      Jolt.destroy(start);
    }),
  };
}

export function createEditableStage(level: TriangleMesh, props: number): EditableStage {
  const engine = createEngine(props);
  const stage = createStage(level, engine);
  const bodies = engine.GetPhysicsSystem().GetBodyInterface();
  const shape = new Jolt.BoxShape(new Jolt.Vec3(PROP_SIZE.x / 2, PROP_SIZE.y / 2, PROP_SIZE.z / 2));
  const body = new Jolt.BodyCreationSettings(
    shape,
    new Jolt.RVec3(),
    NO_ROTATION,
    Jolt.EMotionType_Static,
    LEVEL_LAYER,
  );
  return {
    ...stage,
    addProp({ x, y, z }, isTrigger) {
      body.mPosition.Set(x, y, z);
      body.mIsSensor = isTrigger;
      const prop = bodies.CreateBody(body);
      bodies.AddBody(prop.GetID(), Jolt.EActivation_DontActivate);
      return () => {
        bodies.RemoveBody(prop.GetID());
        bodies.DestroyBody(prop.GetID());
      };
    },
    settle: () => engine.GetPhysicsSystem().OptimizeBroadPhase(),
    step() {
      engine.Step(TICK_SECONDS, 1); // Only this gives the broad phase its spent nodes back.
      stage.step();
    },
  };
}
