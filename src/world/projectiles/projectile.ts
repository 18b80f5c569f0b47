import { checkVec3 } from "../../base/check.ts";
import { between, isObject } from "../../base/kinds.ts";
import { createNameCheck, type Filled, MASK, mergeOptions, type OptionTable } from "../../base/options.ts";
import { copyVec3, type Vec3, vec3 } from "../../base/vector.ts";
import type { Character, Support } from "../../character/character.ts";
import { ALL_LAYERS, type Mesh } from "../../collision/mesh.ts";
import { checkLabel, type Label, writeLabel } from "../label.ts";

/** How a projectile behaves. */
export interface ProjectileSettings {
  /** Metres. Default 0.05. */
  radius: number;
  /** Multiplies gravity, be it the world's or a field's. Default 1. */
  gravityScale: number;
  /** The share of its speed into a surface that it bounces back with. Default 0. */
  restitution: number;
  /** The coefficient of sliding friction, which the surface's own multiplies. Default 0.5. */
  friction: number;
  /** Seconds until it is removed. Default Infinity: it stays until it leaves the level. */
  lifetime: number;
  /** It stops and is removed at its first hit. Default false. */
  removeOnHit: boolean;
  /** Default true. */
  hitsCharacters: boolean;
  /** Only meshes that share a bit with this mask stop it. Default: every layer. */
  layers: number;
}

/** What `spawnProjectile` takes. */
export interface ProjectileOptions extends Partial<ProjectileSettings> {
  /** The centre, in metres. */
  position: Readonly<Vec3>;
  /** Metres per second. Default: at rest. */
  velocity?: Readonly<Vec3>;
  /** A character that it never hits. */
  owner?: Character | null;
  /** A few plain values that tell its kind, which `getLabel` reads on any client. */
  label?: Label;
  /** The game's own. It is not saved. */
  userData?: unknown;
}

/** Everything about a projectile that affects its next tick, besides settings. */
export interface ProjectileState {
  /** The centre, in metres. */
  readonly position: Vec3;
  /** Metres per second. The game may change it between ticks. */
  readonly velocity: Vec3;
  /** As for a character with the default slope limit. */
  support: Support;
  /** How many ticks it has flown. */
  ticks: number;
  /** @internal The owner's id, or 0. */
  ownerId: number;
  /** @internal The ids of the characters that it is inside and has nothing more to report of, rising. */
  sunkIn: number[];
}

/** A sphere that flies, bounces, slides and comes to rest. */
export interface Projectile {
  /** Counts from 1 in the order of spawning. A client's own shot has a stand-in until its host confirms it. */
  readonly id: number;
  /** What changes as it flies. */
  readonly state: ProjectileState;
  /** As given, with defaults filled in. */
  readonly settings: Readonly<ProjectileSettings>;
  /** A character that it never hits, or null. */
  readonly owner: Character | null;
  /** The game's own. It is not saved. */
  userData: unknown;
  /** @internal The id of the character whose feature launched it, or 0. Only a host reads it, so it is not saved. */
  readonly launcherId: number;
  /** @internal Where it was a tick ago, for drawing. */
  readonly previous: Vec3;
}

declare module "../../character/events.ts" {
  interface EventTypes {
    /** It struck a mesh's triangle or a character, which is null once removed. `velocity` is that before the bounce. */
    projectileHit: {
      projectile: Projectile;
      point: Vec3;
      normal: Vec3;
      velocity: Vec3;
      mesh: Mesh | null;
      triangle: number;
      character: Character | null;
    };
    /**
     * The world has removed it. `hit` is also a crush by a moving mesh, and `fellOut` a flight far beyond the level.
     * `character` is its owner.
     */
    projectileEnd: { projectile: Projectile; cause: "lifetime" | "hit" | "fellOut"; character: Character | null };
  }
}

const MIN_RADIUS = 1e-3;
const MAX_VALUE = 1000;

const PROJECTILE_OPTIONS = {
  position: { aka: "pos|x|origin|translation|location" },
  velocity: {
    default: vec3(),
    check: checkVec3,
    aka: "vel|linvel|(linear|initial)Velocity|(initial)?Speed|direction",
    hint: "It is the direction times the speed.",
  },
  owner: { default: null, aka: "instigator|shooter|ignore" },
  label: {},
  userData: {},
  radius: { default: 0.05, check: between(MIN_RADIUS, MAX_VALUE, "For a line, use castRay.") },
  gravityScale: {
    default: 1,
    range: [-MAX_VALUE, MAX_VALUE],
    aka: "gravityFactor|useGravity|projectileGravityScale",
    hint: "0 flies straight.",
  },
  restitution: {
    default: 0,
    range: [0, 1],
    aka: "bounce|bounciness|elasticity",
    hint: "1 bounces back at full speed.",
  },
  friction: { default: 0.5, range: [0, MAX_VALUE], aka: "dynamicFriction", hint: "0 slides for ever." },
  lifetime: {
    default: Infinity,
    range: [0, Infinity],
    aka: "ttl|(initial)?LifeSpan|timeToLive",
    hint: "It is in seconds.",
  },
  removeOnHit: { default: false, aka: "(destroy|remove)On(Hit|Impact|Collision)" },
  hitsCharacters: { default: true },
  layers: {
    default: ALL_LAYERS,
    range: MASK,
    aka: "(layer|collision.*)?Mask|collidesWith|collisionGroups",
    hint: "It is a mask of 32 bits.",
  },
} satisfies OptionTable<ProjectileOptions>;

const checkProjectileNames = /* @__PURE__ */ createNameCheck(PROJECTILE_OPTIONS);

/** Checks the options. `caller` names the public function in errors. */
export function createProjectile(
  caller: string,
  id: number,
  options: ProjectileOptions,
  launcher: Character | null = null,
): Projectile {
  checkProjectileNames(caller, options);
  const given = mergeOptions(caller, {}, options, PROJECTILE_OPTIONS) as Filled<
    ProjectileOptions,
    typeof PROJECTILE_OPTIONS
  >;
  const { position, velocity, label, userData } = given;
  const owner = options.owner === undefined ? launcher : given.owner;
  const { radius, gravityScale, restitution, friction, lifetime, removeOnHit, hitsCharacters, layers } = given;
  checkVec3(`${caller}: position`, position);
  const projectile: Projectile = {
    id,
    state: {
      position: copyVec3(vec3(), position),
      velocity: copyVec3(vec3(), velocity),
      support: "air",
      ticks: 0,
      ownerId: owner?.id ?? 0,
      sunkIn: [],
    },
    settings: {
      radius,
      gravityScale,
      restitution,
      friction,
      lifetime,
      removeOnHit,
      hitsCharacters,
      layers: layers | 0,
    },
    owner,
    userData,
    launcherId: launcher?.id ?? 0,
    previous: copyVec3(vec3(), position),
  };
  // Games hand `spawnProjectile` their own records, in which a `label` may be text.
  const hasLabel = launcher ? label !== undefined : isObject(label);
  if (hasLabel) writeLabel(projectile, checkLabel(label as Label, `${caller}: label`));
  return projectile;
}
