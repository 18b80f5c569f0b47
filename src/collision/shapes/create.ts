// Makes shapes. A shape's enumerable fields are plain data, which survive `structuredClone`, and `giveCode` adds the rest.

import { checkRange, show } from "../../base/check.ts";
import { createHash, hashBytes, hashNumbers, hashToText } from "../../base/hash.ts";
import { checkNames, checkValue, type OptionTable } from "../../base/options.ts";
import { vec3 } from "../../base/vector.ts";
import type { Placement } from "../placement.ts";
import { fingerprintShape, type Patches, type Shape, type ShapeKind, type TriangleSource } from "../shape.ts";
import { createSoup, type IndexedTriangles, listTriangles, type Soup, type Triangles } from "../soup.ts";
import { buildPatches, createFieldSource, type Heightfield, readHeightfield } from "./heightfield.ts";
import { cutHull } from "./hull.ts";
import { SOLID_RULES } from "./inside.ts";
import { BOX_SIZE, ROUND_SIZE, type RoundSize, SHAPE_OPTIONS, type ShapeOptions, SPHERE_SIZE } from "./options.ts";
import { cutBox, cutCapsule, cutCylinder } from "./tessellate.ts";

type SourceAt = NonNullable<Shape["sourceAt"]>;
const FIELDS = ["positions", "box", "sphere", "capsule", "cylinder", "hull", "heightfield"] as const;

/** Every size must be given. */
function readSize<Size extends object>(name: string, given: Size, table: OptionTable<Size>): Size {
  const keys = Object.keys(table) as (keyof Size & string)[];
  // A renderer's vector is a size too, though it is no plain record.
  if (keys.some((key) => given[key] === undefined)) checkNames(name, given, table);
  for (const key of keys) checkValue(`${name}.${key}`, given[key], table[key]);
  return Object.fromEntries(keys.map((key) => [key, given[key]])) as Size;
}

function readCapsule(name: string, given: RoundSize): RoundSize {
  const size = readSize(name, given, ROUND_SIZE);
  checkRange(`${name}.height`, size.height, 2 * size.radius, Infinity, "It includes both rounded ends.");
  return size;
}

/** Ignoring one would leave the shape at the origin or at the wrong size, without a word. */
function refusePlacement(caller: string, options: Placement): void {
  const field = (["position", "rotation", "scale"] as const).find((it) => options?.[it] != null);
  if (field) throw new TypeError(`${caller}: a shape has no ${field}. Give that to the mesh, beside its shape.`);
}

/** Checks and copies the options, and builds what is dear. */
function buildData(caller: string, options: ShapeOptions): Shape {
  refusePlacement(caller, options);
  checkNames(caller, options, SHAPE_OPTIONS);
  const given = FIELDS.filter((field) => options[field] != null);
  if (given.length !== 1) {
    throw new TypeError(
      `${caller}: give exactly one of ${FIELDS.join(", ")}. It got ${given.join(" and ") || "none"}.`,
    );
  }
  const { box, sphere, capsule, cylinder, hull, heightfield } = options;
  const name = `${caller}: ${given[0]}`;
  const kind = given[0] as ShapeKind;
  if (box != null) return { kind, description: { box: readSize(name, box, BOX_SIZE) } };
  if (sphere != null) return { kind, description: { sphere: readSize(name, sphere, SPHERE_SIZE) } };
  if (capsule != null) return { kind, description: { capsule: readCapsule(name, capsule) } };
  if (cylinder != null) return { kind, description: { cylinder: readSize(name, cylinder, ROUND_SIZE) } };
  if (hull != null) {
    const soup = createSoup(name, cutHull(name, hull));
    return { kind, description: { hull: soup.positions }, soup };
  }
  if (heightfield == null) return { kind: "triangles", soup: createSoup(caller, options as Triangles) };
  const field = readHeightfield(name, heightfield);
  return { kind, description: { heightfield: field }, patches: buildPatches(field) };
}

/** Equal for equal options. A typed array is there as its hash. */
export function summarizeOptions(options: ShapeOptions): string {
  return JSON.stringify(options, (_, value) =>
    ArrayBuffer.isView(value) ? hashToText(hashNumbers(createHash(), value as Float32Array)) : value,
  );
}

function fingerprintOptions(options: ShapeOptions): string {
  return hashToText(hashBytes(createHash(), new TextEncoder().encode(summarizeOptions(options))));
}

function makeSolid(triangles: IndexedTriangles): Soup {
  return { ...createSoup("createShape", triangles), solid: SOLID_RULES };
}

/** Cuts a round shape once for each power of two that its meshes' scales reach, and shares each cut among them. */
function cutByScale(cut: (scale: number) => IndexedTriangles, isRoundInY: boolean): SourceAt {
  const cuts = new Map<number, Soup>();
  return ({ x, y, z }) => {
    const most = Math.max(Math.abs(x), Math.abs(z), isRoundInY ? Math.abs(y) : 0);
    let scale = 1;
    while (scale < most) scale *= 2;
    while (scale / 2 >= most) scale /= 2;
    const soup = cuts.get(scale) ?? makeSolid(cut(scale));
    cuts.set(scale, soup);
    return soup;
  };
}

function createSourceAt({ description = {}, soup, patches }: Shape): SourceAt {
  const { box, sphere, capsule, cylinder, hull, heightfield } = description;
  if (sphere) return cutByScale((scale) => cutCapsule(0, sphere.radius, scale), true);
  if (capsule)
    return cutByScale((scale) => cutCapsule(capsule.height / 2 - capsule.radius, capsule.radius, scale), true);
  if (cylinder) return cutByScale((scale) => cutCylinder(cylinder.height / 2, cylinder.radius, 0, scale), false);
  let source = soup as TriangleSource;
  if (box) source = makeSolid(cutBox(vec3(box.x / 2, box.y / 2, box.z / 2)));
  if (hull) source = { ...source, solid: SOLID_RULES };
  if (heightfield) source = createFieldSource(heightfield as Heightfield, patches as Patches);
  return () => source;
}

function giveCode(data: Shape): Shape {
  return Object.defineProperty({ ...data }, "sourceAt", { value: createSourceAt(data) });
}

function isShape(given: unknown): given is Shape {
  const { kind, soup, description } = Object(given) as Shape;
  return typeof kind === "string" && (soup ?? description) !== undefined;
}

function checkShape(caller: string, shape: Shape): void {
  if (!isShape(shape)) throw new TypeError(`${caller}: expected a shape from createShape, got ${show(shape)}.`);
  if ((shape.soup ?? shape.patches)?.tree.links.length === 0) {
    throw new TypeError(`${caller}: this shape's buffers were transferred to another thread, so it is empty here.`);
  }
}

/** As `createShape`. `caller` names the public function in errors. */
export function buildShape(caller: string, options: ShapeOptions): Shape {
  const data = buildData(caller, options);
  // It is worked out here, so that a worker does it.
  data.fingerprint = data.description ? fingerprintOptions(data.description) : fingerprintShape(data);
  return giveCode(data);
}

/**
 * Makes geometry that any number of meshes can share. The numbers are copied.
 * Given a shape that came from a worker, it takes that over, and neither copies nor rebuilds it.
 */
export function createShape(options: ShapeOptions | Shape): Shape {
  if (!isShape(options)) return buildShape("createShape", options);
  checkShape("createShape", options);
  return options.sourceAt ? options : giveCode(options);
}

/** A copy of the smallest plain data from which `createShape` makes the same shape. Long lists are typed arrays. */
export function describeShape(shape: Shape): ShapeOptions {
  checkShape("describeShape", shape);
  if (shape.description) return structuredClone(shape.description);
  const { positions, indices } = listTriangles(shape.soup as Soup);
  return { positions: positions.slice(), indices };
}

/** For `postMessage(shape, transfer)`, which then hands the shape over without a copy. The sender loses it. */
export function listShapeBuffers(shape: Shape): ArrayBuffer[] {
  checkShape("listShapeBuffers", shape);
  const buffers = new Set<ArrayBuffer>();
  const visit = (value: unknown): void => {
    if (ArrayBuffer.isView(value)) buffers.add(value.buffer as ArrayBuffer);
    else if (typeof value === "object" && value !== null) Object.values(value).forEach(visit);
  };
  visit(shape);
  return [...buffers];
}
