import type { TileMap } from "surefoot/tilemap";
import { type Frame, rectangle, toPixel, traceOnTile } from "../scene.ts";

/** Outlines and names the maps of a world, since nothing else shows where one ends. */
export function drawSeams({ context }: Frame, world: TileMap): void {
  const unit = world.tileHeight / 16;
  context.save();
  context.font = `bold ${6 * unit}px system-ui, sans-serif`;
  context.textBaseline = "top";
  context.lineJoin = "round";
  for (const part of world.maps) {
    Object.assign(context, { strokeStyle: "#ffffff90", lineWidth: unit / 2 });
    context.beginPath();
    traceOnTile(context, world, part, rectangle(0, 0, part.width, part.height));
    context.stroke();
    const { x, y } = toPixel(world, part.x + 0.2, part.y + 0.2);
    Object.assign(context, { strokeStyle: "#1d1a2e", fillStyle: "#fff", lineWidth: 2 * unit });
    context.strokeText(part.name, x, y);
    context.fillText(part.name, x, y);
  }
  context.restore();
}
