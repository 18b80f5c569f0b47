import type { Stage } from "../../character/stage.ts";
import type { NavigationLink } from "../navigation/mesh.ts";
import { findWorldFrame, fromUpright } from "./frame.ts";

const shown: WeakMap<NavigationLink, NavigationLink> = /* @__PURE__ */ new WeakMap();

/** A link as the game sees it, with its ends in world space. It is the same record each time. */
export function showLink(world: Stage, link: NavigationLink): NavigationLink {
  if (!findWorldFrame(world)) return link;
  const own = shown.get(link) ?? { ...link, start: fromUpright(world, link.start), end: fromUpright(world, link.end) };
  shown.set(link, own);
  return own;
}
