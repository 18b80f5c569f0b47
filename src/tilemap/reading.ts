// What the readers of both editors share: a map's files, its running size, and checks of its values.

import * as v from "valibot";
import { messageOf, quote } from "../base/files/errors.ts";
import type { OpenFile } from "../base/files/source.ts";
import { MISTAKES, toDeclaredText, UNDECODED } from "../base/files/text.ts";
import { checkLimit, damaged, MAX_CELLS, MAX_FILE_BYTES, MAX_FILES, TileMapError } from "./errors.ts";
import { parseJson } from "./json.ts";
import type { DrawLayerBase } from "./layer-types.ts";
import { readXml } from "./tiled/xml.ts";
import type { MapImage, TileMap } from "./types.ts";

/** A parsed file, before any check. */
export type Document = Record<string, unknown>;

export interface Reading {
  file: OpenFile;
  documents: Map<string, Promise<Document>>;
  paths: Set<string>;
  warnings: Set<string>;
  cells: number;
  /** Whether to read as release 1.0.0 did, for `findFormerLayers`. */
  isFormer: boolean;
  /** Set by a reader that met something for which `isFormer` matters. */
  hasChanged: boolean;
  /** For a map of a world: gathers the names in the `solid` option that are found, as no one map need have them all. */
  chosenNames?: Set<string>;
}

export function startReading(file: OpenFile): Reading {
  return {
    file,
    documents: new Map(),
    paths: new Set(),
    warnings: new Set(),
    cells: 0,
    isFormer: false,
    hasChanged: false,
  };
}

/** What a reader gives: the map as drawn, with nothing yet decided about collision. */
export type Drawing = Omit<
  TileMap,
  "layers" | "maps" | "objects" | "spawn" | "solidTiles" | "reasons" | "files" | "warnings"
>;

const HEAD_LENGTH = 4096;
const FULL_URL = /^(https?|file|data):/i;

/** Parses JSON, or Tiled's XML into the shape of its JSON. */
export function parseDocument(bytes: Uint8Array, warnings: Set<string>, path?: string): Document {
  checkLimit(bytes.length, MAX_FILE_BYTES, "bytes");
  const content = toDeclaredText(bytes).trim();
  if (content === "") throw new TileMapError("it is empty. Save it again from the editor.");
  const mistake = MISTAKES.find(([pattern]) => pattern.test(content.slice(0, HEAD_LENGTH)));
  if (mistake) throw new TileMapError(mistake[1]);
  if (content.includes(UNDECODED)) {
    const which = path === undefined ? "The map" : quote(path);
    warnings.add(`${which} has letters that are not UTF-8, so names and text with them are garbled. Save it as UTF-8.`);
  }
  if (content.startsWith("<")) return readXml(content);
  if (!content.startsWith("{"))
    throw new TileMapError("it is neither XML nor a JSON object. Give a file saved by Tiled or LDtk.");
  try {
    return parseJson(content);
  } catch (error) {
    throw damaged(`it is not valid JSON (${messageOf(error).replace(/\s+/g, " ")})`);
  }
}

/** Reads a file by its path from the map's folder, once. */
export function readDocument({ file, documents, paths, warnings }: Reading, path: string): Promise<Document> {
  checkLimit(documents.size, MAX_FILES, "files");
  const document =
    documents.get(path) ?? file.readSibling(toUri(path)).then((bytes) => parseDocument(bytes, warnings, path));
  documents.set(path, document);
  paths.add(path);
  return document;
}

/** Turns a path that the file `from` gives into one from the map's folder. */
export function joinPath(from: string, path: string): string {
  if (FULL_URL.test(path)) return path;
  if (FULL_URL.test(from) && URL.canParse(path, from)) return new URL(path, from).href;
  const names = path.split(/[/\\]/);
  const parts = names[0] === "" ? [] : from.split("/").slice(0, -1);
  for (const name of names) {
    if (name === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (name !== ".") parts.push(name);
  }
  return parts.join("/");
}

/** Editors write plain paths, in which "#" and "%" mean nothing. */
export function toUri(path: string): string {
  return FULL_URL.test(path) ? path : path.replace(/[%#?:]/g, encodeURIComponent);
}

export function plainLayer(name: string): DrawLayerBase {
  return {
    name,
    path: name,
    type: "",
    visible: true,
    opacity: 1,
    offset: { x: 0, y: 0 },
    parallax: { x: 1, y: 1 },
    tint: null,
    blendMode: "normal",
    properties: {},
  };
}

export function nameImage(
  { file, paths }: Reading,
  path: string,
  width = 0,
  height = 0,
  transparent: string | null = null,
): MapImage {
  const uri = toUri(path);
  if (!FULL_URL.test(path)) paths.add(path);
  const url = URL.canParse(uri, file.url?.href) ? new URL(uri, file.url?.href).href : null;
  return { path, url, width, height, transparent };
}

/** Call it before making room for cells, so that a map that is too large costs nothing. */
export function countCells(reading: Reading, cells: number): void {
  reading.cells += cells;
  checkLimit(reading.cells, MAX_CELLS, "cells in all layers");
}

/** As a file gives it. A long one in JSON is a typed array already. */
export type CellList = unknown[] | Uint32Array;

export function isCellList(value: unknown): value is CellList {
  return Array.isArray(value) || value instanceof Uint32Array;
}

/** Checks a list of cells, which is too long to be worth a schema. */
export function toCells(list: CellList, width: number, height: number): Uint32Array {
  if (list.length !== width * height) throw wrongLength(list.length, width, height);
  if (list instanceof Uint32Array) return list;
  const cells = new Uint32Array(list.length);
  for (let i = 0; i < list.length; i++) {
    const value = typeof list[i] === "string" && list[i] !== "" ? Number(list[i]) : list[i];
    cells[i] = typeof value === "number" ? value : 0;
    // Some exporters write ids with flip bits as signed numbers.
    if (value === cells[i] || value === (cells[i] | 0)) continue;
    throw damaged(
      `column ${i % width} of row ${Math.floor(i / width)} holds ${quote(String(JSON.stringify(list[i])).replaceAll('"', ""))}, not a tile number`,
    );
  }
  return cells;
}

export function wrongLength(found: number | string, width: number, height: number): TileMapError {
  return damaged(`it holds ${found} cells, but ${width} x ${height} needs ${width * height}`);
}

export function check<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const place = v.getDotPath(issue) ?? "it";
  if (issue.input === undefined) throw damaged(`${place} is missing`);
  const found = typeof issue.input === "string" ? quote(issue.input) : issue.received;
  throw damaged(`${place} is ${found}, but should be ${issue.expected ?? "a whole number"}`);
}

/** XML holds numbers as text. Other text is left, for the error to show. */
function fromText(value: unknown): unknown {
  return typeof value === "string" && value.trim() !== "" && Number.isFinite(Number(value)) ? Number(value) : value;
}

export const number = v.pipe(v.unknown(), v.transform(fromText), v.number(), v.minValue(-1e15), v.maxValue(1e15));
export const count = v.pipe(number, v.integer(), v.minValue(0));
export const size = v.pipe(count, v.minValue(1), v.maxValue(1e6));
export const text = v.nullish(v.string(), "");

export function listOf<Schema extends v.GenericSchema>(
  item: Schema,
): v.NullishSchema<v.ArraySchema<Schema, undefined>, never[]> {
  return v.nullish(v.array(item), []);
}
