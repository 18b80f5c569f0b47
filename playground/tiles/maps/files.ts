import type { MapImage, TileMap, TileMapOptions } from "surefoot/tilemap";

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

const MAP_NAME = /\.(tmx|tmj|ldtk)$/i;
const JSON_MAP = /"(layers|levels)"\s*:/;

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
  const named = files.find(({ name }) => MAP_NAME.test(name));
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
  const byPath = new Map(named.flatMap((image) => (image ? [[image.path, image] as const] : [])));
  return new Map(
    await Promise.all([...byPath].map(async ([path, image]) => [path, await decode(image, files)] as const)),
  );
}

async function decode({ path, transparent }: MapImage, files: File[]): Promise<ImageBitmap | null> {
  // A drop loses its folders.
  const file = files.find(({ name }) => name === path) ?? files.find(({ name }) => bareName(name) === bareName(path));
  const bitmap = file ? await createImageBitmap(file).catch(() => null) : null;
  return bitmap && transparent ? clearColour(bitmap, transparent) : bitmap;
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

export function bareName(path: string): string {
  return (path.split(/[/\\]/).at(-1) ?? "").normalize().toLowerCase();
}

async function download(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}. ${await response.text()}`);
  return response;
}
