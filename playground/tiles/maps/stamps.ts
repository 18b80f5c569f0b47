// Draws one tile of a tileset.
import { findTilesetTile, type TileMap, type TilesetTile } from "surefoot/tilemap";
import type { Images } from "./files.ts";

/** A tile's picture, cut out and tinted. */
export interface Stamp {
  picture: OffscreenCanvas;
  look: TilesetTile;
}

/** Gives a global id's picture at a time in seconds, or null if its image is missing. */
export type FindStamp = (gid: number, tint: string | null, seconds: number) => Stamp | null;

export function createStamps(map: TileMap, images: Images): FindStamp {
  const byTint = new Map<string | null, Map<number, Stamp | null>>();
  function find(gid: number, tint: string | null): Stamp | null {
    const stamps = byTint.get(tint) ?? new Map<number, Stamp | null>();
    if (!stamps.has(gid)) byTint.set(tint, stamps.set(gid, cut(findTilesetTile(map, gid), images, tint)));
    return stamps.get(gid) ?? null;
  }
  return (gid, tint, seconds) => {
    const stamp = find(gid, tint);
    return stamp?.look.data?.animation.length ? find(gid - stamp.look.id + idAt(stamp.look, seconds), tint) : stamp;
  };
}

function idAt({ data, id }: TilesetTile, seconds: number): number {
  const frames = data?.animation ?? [];
  let left = seconds % frames.reduce((sum, frame) => sum + frame.seconds, 0);
  for (const frame of frames) {
    left -= frame.seconds;
    if (left < 0) return frame.id;
  }
  return id;
}

/** Each tile gets a canvas of its own, so that its neighbours on the sheet cannot bleed into it when scaled. */
function cut(look: TilesetTile | null, images: Images, tint: string | null): Stamp | null {
  const image = look?.image && images.get(look.image.path);
  if (!look || !image) return null;
  const { x, y } = look.source;
  const width = Math.min(look.source.width || image.width, image.width);
  const height = Math.min(look.source.height || image.height, image.height);
  const picture = new OffscreenCanvas(width, height);
  const context = picture.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(image, -x, -y);
  if (tint) {
    Object.assign(context, { globalCompositeOperation: "multiply", fillStyle: tint }).fillRect(0, 0, width, height);
    Object.assign(context, { globalCompositeOperation: "destination-in" }).drawImage(image, -x, -y);
  }
  return { picture, look };
}
