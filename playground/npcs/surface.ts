// The overlay's picture of a navigation, in one array. It needs no DOM, so that a server can send it.
import { createNavigationOverlay, type Navigation } from "surefoot/npc";

/** The lengths of the triangles and of the outline, then those two, and then the links. */
export function packNavigation(navigation: Navigation): Float32Array {
  const { triangles, outline, links } = createNavigationOverlay(navigation);
  const lists = [[triangles.length, outline.length], triangles, outline, ...Object.values(links)];
  return Float32Array.from(lists.flatMap((list) => [...list]));
}

export function unpackNavigation(packed: Float32Array): Record<"triangles" | "outline" | "links", Float32Array> {
  const outline = 2 + packed[0];
  const links = outline + packed[1];
  return { triangles: packed.slice(2, outline), outline: packed.slice(outline, links), links: packed.slice(links) };
}
