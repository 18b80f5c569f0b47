// Finds the files that a level names: buffers, material libraries and textures.
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve, sep } from "node:path";
import { unescape as decodeUri } from "node:querystring";
import { fileURLToPath } from "node:url";
import { decodeText, detectFormat } from "../level/format.ts";
import { unpackGlb } from "../level/gltf/document.ts";

export interface LevelFile {
  /** As the level spells it. */
  name: string;
  path: string;
}

/** A level from a stranger could name any file. Outside its own folder, only these kinds are believed. */
const ASSET = /\.(bin|mtl|png|jpe?g|webp|avif|gif|bmp|ktx2)$/i;
const LIBRARY_LINE = /^[ \t]*mtllib[ \t]+(.+)/gim;
const TEXTURE_LINE =
  /^[ \t]*(?:map_\w+|bump|norm|disp|decal|refl)[ \t]+(?:-\w+(?:[ \t]+(?:[-\d.]+|on|off|[rgbmlz]|sphere|cube_\w+))+[ \t]+)*(.+)/gim;

/** The level itself, then those of the files it names that exist. Those from `anywhere` are not safe to serve. */
export async function listLevelFiles(level: string, { anywhere = false } = {}): Promise<LevelFile[]> {
  const path = resolve(level);
  const folder = dirname(path);
  const bytes = await readFile(path);
  const format = detectFormat(bytes);
  const text = decodeText(format === "glb" ? unpackGlb(bytes).json : bytes);
  const named = await (format === "obj" ? findObjFiles : findGltfFiles)(text, folder, anywhere);
  return [{ name: basename(path), path }, ...named];
}

function findGltfFiles(text: string, folder: string, anywhere: boolean): Promise<LevelFile[]> {
  // A GLB's JSON may be padded with zeros.
  const { buffers, images } = JSON.parse(text.slice(0, text.lastIndexOf("}") + 1));
  const uris: unknown[] = [buffers, images].flat().map((item) => item?.uri);
  const names = uris.filter((uri) => typeof uri === "string").filter((uri) => !/^data:/i.test(uri));
  return locate(names, folder, anywhere);
}

async function findObjFiles(text: string, folder: string, anywhere: boolean): Promise<LevelFile[]> {
  // A line holds one name with spaces in it, or several names.
  const names = listMatches(text, LIBRARY_LINE).flatMap((line) => [line, ...line.split(/\s+/)]);
  const libraries = await locate(names, folder, anywhere);
  const files = [...libraries];
  for (const { path } of libraries) {
    const textures = listMatches(decodeText(await readFile(path)), TEXTURE_LINE);
    files.push(...(await locate(textures, dirname(path), anywhere)));
  }
  return files;
}

function listMatches(text: string, line: RegExp): string[] {
  return Array.from(text.matchAll(line), (match) => match[1].trim());
}

/** Some exporters write a name as a URI, and others as it is. */
async function findFile(name: string, folder: string): Promise<string | undefined> {
  const decoded = /^file:\/\/\//i.test(name) ? fileURLToPath(name) : decodeUri(name.trim());
  for (const spelling of [decoded, name]) {
    const path = resolve(folder, spelling.replaceAll("\\", "/"));
    if ((await stat(path).catch(() => null))?.isFile()) return path;
  }
  return undefined;
}

async function locate(names: string[], folder: string, anywhere: boolean): Promise<LevelFile[]> {
  const files: LevelFile[] = [];
  for (const name of new Set(names)) {
    const path = await findFile(name, folder).catch(() => undefined);
    if (path && (anywhere || path.startsWith(folder + sep) || ASSET.test(path))) files.push({ name, path });
  }
  return files;
}
