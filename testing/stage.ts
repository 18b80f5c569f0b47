// One run of a scenario. The scenario works in a frame of its own; the world sees it turned and moved at random.
import { addMesh, createWorld, type Mesh, removeMesh, type Vec3, type World } from "surefoot";
import type { Random } from "./random.ts";
import { type Build, rebuild } from "./rebuild.ts";
import { createReferee, type Referee } from "./referee.ts";
import { type Point, place, placePoint, radians, type Shape, toMesh } from "./shapes.ts";

const MAX_HEIGHT_OFFSET = 10;

export class Stage {
  readonly world: World;
  readonly referees = new Map<Mesh, Referee>();
  readonly #yawDegrees: number;
  readonly #origin: Point;

  /** `distance` is how far (m) from the world's origin the layout is put. */
  constructor(tickRate: number, random: Random, distance: number) {
    const bearing = radians(random(0, 360));
    const height = random(-MAX_HEIGHT_OFFSET, MAX_HEIGHT_OFFSET);
    this.world = createWorld({ tickRate });
    this.#yawDegrees = random(0, 360);
    this.#origin = [distance * Math.cos(bearing), height, distance * Math.sin(bearing)];
  }

  /** Whatever it is built of, the referee judges by the triangles. Returns the first of its meshes. */
  add(shapes: Shape[], build: Build = "triangles"): Mesh {
    const triangles = place(shapes.flat(), { yawDegrees: this.#yawDegrees, at: this.#origin });
    const [mesh] = rebuild(triangles, build).map((options) => addMesh(this.world, options));
    this.referees.set(mesh, createReferee(toMesh(triangles)));
    return mesh;
  }

  remove(mesh: Mesh): void {
    removeMesh(this.world, mesh);
    this.referees.delete(mesh);
  }

  pointToWorld(point: Point): Vec3 {
    return toVector(placePoint(point, { yawDegrees: this.#yawDegrees, at: this.#origin }));
  }

  directionToWorld(direction: Point): Vec3 {
    return toVector(placePoint(direction, { yawDegrees: this.#yawDegrees }));
  }

  pointFromWorld({ x, y, z }: Vec3): Vec3 {
    return this.directionFromWorld({ x: x - this.#origin[0], y: y - this.#origin[1], z: z - this.#origin[2] });
  }

  directionFromWorld({ x, y, z }: Vec3): Vec3 {
    return toVector(placePoint([x, y, z], { yawDegrees: -this.#yawDegrees }));
  }
}

function toVector([x, y, z]: Point): Vec3 {
  return { x, y, z };
}
