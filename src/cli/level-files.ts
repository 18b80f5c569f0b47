// Finds the files that a level names: buffers, material libraries and textures.
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve, sep } from "node:path";
import { unescape as decodeUri } from "node:querystring";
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
const TEXTURE_LINE = /^[ \t]*(?:map_\w+|bump|norm|disp)[ \t]+(?:-\w+(?:[ \t]+(?:[-\d.]+|on|off))+[ \t]+)*(.+)/gim;

/** The level itself, then those of the files it names that exist. */
export async function listLevelFiles(level: string): Promise<LevelFile[]> {
  const path = resolve(level);
  const folder = dirname(path);
  const bytes = await readFile(path);
  const format = detectFormat(bytes);
  const text = decodeText(format === "glb" ? unpackGlb(bytes).json : bytes);
  const named = format === "obj" ? await findObjFiles(text, folder) : await findGltfFiles(text, folder);
  return [{ name: basename(path), path }, ...named];
}

function findGltfFiles(text: string, folder: string): Promise<LevelFile[]> {
  // A GLB's JSON may be padded with zeros.
  const { buffers, images } = JSON.parse(text.slice(0, text.lastIndexOf("}") + 1));
  const uris: unknown[] = [buffers, images].flat().map((item) => item?.uri);
  const names = uris.filter((uri) => typeof uri === "string").filter((uri) => !/^data:/i.test(uri));
  return locate(names, folder);
}

async function findObjFiles(text: string, folder: string): Promise<LevelFile[]> {
  // A line holds one name with spaces in it, or several names.
  const names = listMatches(text, LIBRARY_LINE).flatMap((line) => [line, ...line.split(/\s+/)]);
  const libraries = await locate(names, folder);
  const files = [...libraries];
  for (const { path } of libraries) {
    files.push(...(await locate(listMatches(decodeText(await readFile(path)), TEXTURE_LINE), dirname(path))));
  }
  return files;
}

function listMatches(text: string, line: RegExp): string[] {
  return Array.from(text.matchAll(line), (match) => match[1].trim());
}

async function locate(names: string[], folder: string): Promise<LevelFile[]> {
  const files: LevelFile[] = [];
  for (const name of new Set(names)) {
    const path = resolve(folder, decodeUri(name).replaceAll("\\", "/"));
    if (!path.startsWith(folder + sep) && !ASSET.test(path)) continue;
    if ((await stat(path).catch(() => null))?.isFile()) files.push({ name, path });
  }
  return files;
}
