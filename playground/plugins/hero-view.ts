import type { Hooks, Session } from "../session.ts";
import { createFigure, updateFigure } from "../view/figure.ts";

const HERO_COLOR = 0xff7a45;
/** A camera nearer than this many body radii would see little but the hero's back. */
const HIDE_WITHIN_RADII = 2.5;

/** Draws the hero. */
export function heroView(session: Session): Hooks {
  const figure = createFigure(HERO_COLOR);
  session.stage.scene.add(figure.root);
  return {
    frame() {
      updateFigure(figure, session.world, session.hero);
      figure.root.visible = session.follow.reach > session.hero.settings.radius * HIDE_WITHIN_RADII;
    },
  };
}
