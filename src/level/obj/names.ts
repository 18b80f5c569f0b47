// What exporters put round an object's name on an `o` or `g` line.
import { quote } from "../errors.ts";
import { checkNodeDepth } from "../limits.ts";
import { isMarkedName } from "../marks/markers.ts";
import type { PlacedNode } from "../scene/nodes.ts";

/** An `o` or `g` line, with the faces that follow it. Its node's `label` is the rest of the line. */
export interface Run {
  node: PlacedNode;
  isObject: boolean;
  /** The lowest and highest vertex that its faces use, where those are known. */
  span?: [number, number];
}

const BLENDER = /^#\s*Blender/im;
/** The only exporter before Blender 3.1. It writes "Object_Mesh" wherever the two names differ. */
const OLD_BLENDER = /^#\s*Blender.*OBJ File/im;
/** SketchUp and Maya write an object's name together with those of all the groups that it is in. */
const LISTS_GROUPS = /^#.*(SketchUp|Alias OBJ|units for non-parametric)/im;

/** What Blender calls new meshes, in its commonest languages. */
const MESH_NAMES =
  "Cube|Plane|Circle|Sphere|Icosphere|Cylinder|Cone|Torus|Grid|Suzanne|Mesh|Text|Landscape|B[eé]zierCurve|" +
  "Würfel|Ebene|Zylinder|Kugel|Kegel|Cubo|Plano|Cilindro|Esfera|Cono|Plan|Cylindre|Куб|Плоскость|Цилиндр|立方体|平面";
/** After the object's name comes a new mesh's, or its own again, or any at all if the object's ends in a number. */
const OBJECT_AND_MESH = new RegExp(`^(?:(.+)_(?:${MESH_NAMES}|\\1)(?:\\.\\d{3,})?|(.+?\\.\\d{3,})_.+)$`);
/** A group that holds the faces of one material has that material's name last. The second capture is the mesh's number. */
const WITH_MATERIAL = new RegExp(`^(.+)_(?:${MESH_NAMES}|\\1)(\\.\\d{3,})?_.+$`);
/** Names that SketchUp and Maya make up. */
const MADE_UP = /^(Mesh|[Gg]roup|polySurface|p(Cube|Plane|Cylinder|Sphere|Cone))\d+$/;
/** A word of a name with spaces is seldom itself made of several. */
const COMPOUND = /\p{L}[_-]\p{L}|\p{Ll}\p{Lu}/u;

/** Takes the name of its mesh data off an object's. Where that may be any of its words, it can only warn. */
function dropMeshName({ node, isObject }: Run, warnings: string[]): void {
  const [, named, numbered] = OBJECT_AND_MESH.exec(node.label) ?? [];
  const beforeMaterial = isObject ? undefined : WITH_MATERIAL.exec(node.label)?.[1];
  node.name = named ?? beforeMaterial ?? numbered ?? node.label;
  if (node.name !== node.label || isMarkedName(node.name)) return;
  const meant = [...node.name.matchAll(/_/g)].map(({ index }) => node.name.slice(0, index)).find(isMarkedName);
  if (meant === undefined) return;
  warnings.push(
    `${quote(node.label)} is ordinary, but may be the object ${quote(meant)} with Blender's name for its mesh added. ` +
      "If so, give the mesh the object's name, or export glTF.",
  );
}

function readBlenderNames(runs: Run[], addsMeshToObjects: boolean, warnings: string[]): void {
  const objects = new Set(runs.flatMap(({ node, isObject }) => (isObject ? node : [])));
  for (const run of runs) {
    const { node, isObject } = run;
    const { parent, label } = node;
    // Within an object, a group holds the faces of one material or vertex group.
    if (parent && objects.has(parent)) node.name = label.startsWith(parent.label) || !isMarkedName(label) ? "" : label;
    else if (addsMeshToObjects || !isObject) dropMeshName(run, warnings);
  }
}

/** Tells a line that lists groups from one name with spaces in it, such as "Water tower". */
function isList(label: string, commonLast: string | undefined): boolean {
  const words = label.split(" ");
  if (words.length === 1) return false;
  const marks = words.filter((word) => COMPOUND.test(word) && isMarkedName(word));
  return (
    words.at(-1) === commonLast ||
    words.some((word) => MADE_UP.test(word)) ||
    marks.length > Number(isMarkedName(label))
  );
}

/** Puts each group's faces under an empty for each name that it lists. A name on more lines is further out. */
function nestGroups(groups: PlacedNode[], listsAlways: boolean): void {
  const lines = [...new Set(groups.map(({ label }) => label))].map((label) => label.split(" "));
  const uses = new Map<string, number>();
  for (const word of lines.flat()) uses.set(word, (uses.get(word) ?? 0) + 1);
  const last = lines[0]?.at(-1);
  const commonLast = lines.length > 1 && lines.every((words) => words.at(-1) === last) ? last : undefined;

  for (const node of groups) {
    if (!listsAlways && !isList(node.label, commonLast)) continue;
    const words = node.label.split(" ").reverse();
    checkNodeDepth(words.length);
    for (const word of words.sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0))) {
      // Maya puts "file:" before the names of what was imported.
      const name = word.slice(word.lastIndexOf(":") + 1);
      node.parent = { ...node, name, label: name, extras: {}, meshes: [] };
    }
    node.name = "";
  }
}

/** Sets each node's `name` and `parent` to what its author meant. `header` is the start of the file, if it is known. */
export function readNames(runs: Run[], header: string, warnings: string[]): void {
  const filled = runs.filter(({ node }) => node.meshes.length > 0);
  const paired = filled.filter(
    ({ node: { label } }) => OBJECT_AND_MESH.exec(label)?.[1] ?? WITH_MATERIAL.exec(label)?.[2],
  ).length;
  const looksOld = !BLENDER.test(header) && paired > Math.max(1, filled.length / 2);
  const groups = filled.flatMap(({ node, isObject }) => (isObject ? [] : node));
  if (BLENDER.test(header) || looksOld) readBlenderNames(runs, OLD_BLENDER.test(header) || looksOld, warnings);
  else nestGroups(groups, LISTS_GROUPS.test(header));
}
