import { type Character, isLoaded, type Vec3 } from "surefoot";
import { bakeNavigationInWorker, findNpc, type Navigation, setClickToMove } from "surefoot/npc";
import {
  type CharacterView,
  createCharacterView,
  createMannequin,
  disposeCharacterView,
  disposeCharacterViews,
  updateCharacterView,
} from "surefoot/three";
import { Group } from "three";
import { createPlanLines, drawNavigation, updatePlanLines } from "../npcs/lines.ts";
import { addNpcControls } from "../npcs/panel.ts";
import { listPlanEnds } from "../npcs/plans.ts";
import { packNavigation } from "../npcs/surface.ts";
import { createThrong, type Throng } from "../npcs/throng.ts";
import { MAX_EXTRAS, startTown, type Town } from "../npcs/town.ts";
import { createWandererViews, type WandererViews } from "../npcs/wanderer-views.ts";
import { getLive, type Hooks, type Session } from "../session.ts";
import { addReadout, addSection, addToggle, attempt } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";

/** The NPCs of the level on show. */
interface Live {
  readonly navigation: Navigation;
  readonly start: Vec3;
  readonly town: Town;
  /** Those of the cast. */
  readonly views: CharacterView[];
  readonly wanderers: WandererViews;
}

/** Those beyond `MAX_EXTRAS` are a throng. */
const MAX_WANDERERS = 5000;

function describeBody({ settings: { radius, height, stepHeight, maxSlopeDegrees } }: Character): string {
  return `${radius} ${height} ${stepHeight} ${maxSlopeDegrees}`;
}

/** Bakes navigation for the level in the background, and then runs and draws NPCs on it. */
export function npcs(session: Session): Hooks {
  const { world, stage, query } = session;
  const plans = createPlanLines();
  const overlay = new Group().add(plans);
  const root = new Group().add(overlay);
  let live: Live | null = null;
  let throng: (Throng & WandererViews) | null = null;
  let drawn: { mesh: Group; version: number } | null = null;
  let baking = new AbortController();
  let isOn = query.has("npcs") || stage.quality === "high";
  let extraCount = 0;
  /** The hero's body when click-to-move was last set up. */
  let offeredTo: string | null = null;
  overlay.visible = query.has("npcs");
  stage.scene.add(root);

  const section = addSection("NPCs", { open: overlay.visible });
  addToggle(section, "NPCs in the level", isOn, (on) => {
    isOn = on;
    return restart();
  });
  const status = addReadout(section, "Navigation");
  const clickWalks = addToggle(section, "A click or tap walks the hero there", false, offerClickToMove);
  const { reasons } = addNpcControls(session, section, {
    overlay,
    maxExtras: MAX_WANDERERS,
    getExtras: () => extraCount,
    setExtras(count) {
      extraCount = count;
      live?.town.setExtras(count);
    },
    send: (point) => live?.town.send(point),
  });

  /** A hero that has been tuned too large for the navigation is refused, with a notice. */
  function offerClickToMove(): void {
    offeredTo = describeBody(session.hero);
    setClickToMove(session.controls, null);
    if (live && clickWalks.checked) setClickToMove(session.controls, live.navigation);
  }

  function stop(): void {
    baking.abort();
    status.value = "off";
    if (!live) return;
    live.views.forEach(disposeCharacterView);
    disposeCharacterViews(live.wanderers.views);
    endThrong();
    live.town.stop();
    live = null;
    offerClickToMove();
  }

  function endThrong(): void {
    if (throng) disposeCharacterViews(throng.views);
    throng = null;
  }

  function runThrong({ navigation, start }: Live, seconds: number): void {
    if (!throng) {
      const made = createThrong(navigation, start, session.levelHandle.platforms);
      throng = { ...made, ...createWandererViews(made.world, stage.camera, () => true) };
      root.add(throng.views.object);
    }
    throng.advance(extraCount - MAX_EXTRAS, seconds);
    throng.update(seconds);
  }

  /** Navigation follows what is built, so its picture does too. */
  function drawMesh(navigation: Navigation): void {
    if (drawn?.version === navigation.version) return;
    if (drawn) disposeObject(drawn.mesh);
    drawn = { mesh: drawNavigation(packNavigation(navigation)), version: navigation.version };
    overlay.add(drawn.mesh);
  }

  async function restart(): Promise<void> {
    stop();
    if (!isOn || getLive(session).level.isCourse) return;
    baking = new AbortController();
    const { signal } = baking;
    const { spawns, npcBounds: bounds } = getLive(session).level;
    const start = spawns[0].position;
    while (!isLoaded(world, start) && !signal.aborted) await new Promise(requestAnimationFrame);
    const began = performance.now();
    const onProgress = (share: number): void => {
      status.value = `baking, ${Math.round(100 * share)}%`;
    };
    const navigation = await bakeNavigationInWorker(world, { signal, onProgress, bounds }).catch((error) => {
      if (signal.aborted) return;
      status.value = "none";
      throw new Error(`There are no NPCs: ${error.message}`, { cause: error });
    });
    if (!navigation || signal.aborted) return;
    status.value = `ready after ${((performance.now() - began) / 1000).toFixed(1)} s`;
    const town = startTown(world, navigation, start);
    const views = town.cast.map(({ npc, color }) =>
      createCharacterView(world, npc.character, createMannequin({ color })),
    );
    const isWanderer = (character: Character): boolean =>
      Boolean(findNpc(town.crowd, character)) && !views.some((view) => view.character === character);
    live = { navigation, start, town, views, wanderers: createWandererViews(world, stage.camera, isWanderer) };
    offeredTo = null;
    town.setExtras(extraCount);
    root.add(live.wanderers.views.object, ...views.map(({ object }) => object));
  }

  return {
    levelChanged: () => void attempt(restart),
    frame(seconds) {
      root.visible = live !== null && !session.review;
      if (!live) return;
      const { town, views, navigation } = live;
      if (offeredTo !== describeBody(session.hero)) attempt(offerClickToMove);
      if (overlay.visible) drawMesh(navigation);
      for (const view of views) updateCharacterView(view, seconds);
      live.wanderers.update(seconds);
      if (extraCount <= MAX_EXTRAS) endThrong();
      else if (root.visible) runThrong(live, seconds);
      if (overlay.visible) updatePlanLines(plans, listPlanEnds(town.crowd));
      if (section.checkVisibility()) reasons.textContent = town.explain();
    },
  };
}
