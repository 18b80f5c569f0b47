import type { MapImage, TileMap, TileMapOptions } from "surefoot/tilemap";
import { bareName, listFilesFor } from "../../ui/file-names.ts";

/** A map and the files that came with it, whether dropped, chosen or served. */
export interface MapFiles {
  main: File;
  files: File[];
  options: TileMapOptions;
}

/** By path. One that is missing or cannot be decoded is null. */
export type Images = Map<string, ImageBitmap | null>;

/** What `surefoot play` says of its file. Only a tile map has `map`. */
interface Manifest {
  map?: TileMapOptions;
  files: { name: string; url: string }[];
}

const WORLD_NAME = /\.world$/i;
const MAP_NAME = /\.(tmx|tmj|ldtk)$/i;
const IMAGE_NAME = /\.(png|jpe?g|webp|avif|gif|bmp)$/i;
const PART_NAME = /\.(tsx|tsj|tx|tj|ldtkl|tiled-project)$/i;
const JSON_MAP = /"(layers|levels)"\s*:/;

export function isImage({ name }: File): boolean {
  return IMAGE_NAME.test(name);
}

/** Whether it is a tileset, template, level file or project, which a map needs but which is none itself. */
export function isPart({ name }: File): boolean {
  return PART_NAME.test(name);
}

/** A part replaces one of its name. An image may be another of the same name, from another folder. */
export function addFiles(source: MapFiles, files: File[]): MapFiles {
  const kept = source.files.filter((old) => isImage(old) || !files.some(({ name }) => name === old.name));
  return { ...source, files: [...kept, ...files] };
}

/** Downloads the map that the page was served with, if any. */
export async function fetchServedMap(): Promise<MapFiles | null> {
  const { map, files: links }: Manifest = await (await download("../level.json")).json();
  if (!map) return null;
  const files = await Promise.all(
    links.map(async ({ name, url }) => new File([await (await download(`../${url}`)).blob()], name)),
  );
  return { main: files[0], files, options: map };
}

/** Picks the map out of a drop. Failing that it picks the first file, for `loadTileMap` to say what that is. */
export async function findMapFile(files: File[]): Promise<File> {
  const named = files.find(({ name }) => WORLD_NAME.test(name)) ?? files.find(({ name }) => MAP_NAME.test(name));
  if (named) return named;
  for (const file of files) if (/\.json$/i.test(file.name) && JSON_MAP.test(await file.text())) return file;
  return files[0];
}

/** Decodes the images that a map names. Nothing is fetched, so a stranger's map cannot call out. */
export async function loadImages(map: TileMap, files: File[]): Promise<Images> {
  const named = [
    ...map.tilesets.flatMap(({ image, tiles }) => [image, ...Object.values(tiles).map((tile) => tile?.image)]),
    ...map.drawLayers.map((layer) => (layer.kind === "image" ? layer.image : null)),
  ];
  const images = [...new Map(named.flatMap((image) => (image ? [[image.path, image] as const] : []))).values()];
  return new Map(await Promise.all(images.map(async (it) => [it.path, await decode(it, images, files)] as const)));
}

/** The latest file wins. Images that a drop has left with one name are told apart by their sizes, or else left out. */
async function decode(image: MapImage, all: MapImage[], files: File[]): Promise<ImageBitmap | null> {
  const hasItsSize = ({ width, height }: MapImage | ImageBitmap): boolean =>
    width === image.width && height === image.height;
  const name = bareName(image.path);
  for (const file of listFilesFor(image.path, files).toReversed()) {
    const rivals = all.filter(
      (it) => it !== image && bareName(it.path) === name && listFilesFor(it.path, files).includes(file),
    );
    const bitmap = await createImageBitmap(file).catch(() => null);
    if (!bitmap || (rivals.length > 0 && (!hasItsSize(bitmap) || rivals.some(hasItsSize)))) continue;
    return image.transparent ? clearColour(bitmap, image.transparent) : bitmap;
  }
  return null;
}

function clearColour(bitmap: ImageBitmap, colour: string): ImageBitmap {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const context = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [key] = new Uint32Array(context.getImageData(0, 0, 1, 1).data.buffer);
  context.clearRect(0, 0, 1, 1);
  context.drawImage(bitmap, 0, 0);
  const image = context.getImageData(0, 0, canvas.width, canvas.height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < pixels.length; i++) if (pixels[i] === key) pixels[i] = 0;
  context.putImageData(image, 0, 0);
  return canvas.transferToImageBitmap();
}

async function download(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}. ${await response.text()}`);
  return response;
}
