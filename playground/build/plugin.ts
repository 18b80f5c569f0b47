import type { Hooks, Session } from "../session.ts";
import { showNotice } from "../ui/notice.ts";
import { startBuildMode } from "./mode.ts";
import { createSite, type Site, SOLO_LIMITS } from "./site.ts";

/** Build mode for a page that is alone. What is built lasts until the level is changed. */
export function build(session: Session): Hooks {
  let site: Site | undefined;
  const { frame, refresh } = startBuildMode(session, (request) => {
    const refusal = site?.handle(session.hero, request);
    if (refusal) showNotice(refusal);
    refresh();
  });

  return {
    frame,
    levelChanged() {
      site?.clear();
      site = createSite(session.world, session.level.spawns[0].position, SOLO_LIMITS);
      refresh();
    },
  };
}
