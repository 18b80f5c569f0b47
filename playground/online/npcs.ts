import type { Connection } from "surefoot/colyseus";
import { getLabel } from "surefoot/net";
import { Group } from "three";
import { createPlanLines, drawNavigation, updatePlanLines } from "../npcs/lines.ts";
import { addNpcControls } from "../npcs/panel.ts";
import { createWandererViews } from "../npcs/wanderer-views.ts";
import type { Hooks, Session } from "../session.ts";
import { addSection, attempt } from "../ui/widgets.ts";
import { disposeObject } from "../view/dispose.ts";
import {
  ASK_NPCS,
  MAX_ONLINE_EXTRAS,
  NAVIGATION,
  NPC_REPORT,
  type NpcReport,
  SEND_NPCS,
  SET_WANDERERS,
} from "./messages.ts";

const ASK_MILLISECONDS = 250;
/** After the slider is moved, reports that were already on their way would pull it back. */
const SETTLE_MILLISECONDS = 1500;

/** Asks the server to command its NPCs, and draws its wanderers and what it says of their plans. */
export function npcs(session: Session, connection: Connection): Hooks {
  const { world, stage, query } = session;
  const wanderers = createWandererViews(world, stage.camera, (character) => getLabel(character).isExtra === true);
  const plans = createPlanLines();
  const overlay = new Group().add(plans);
  let mesh: Group | null = null;
  let heard: Connection["room"] | null = null;
  let extraCount = 0;
  let movedAt = -Infinity;
  let askedAt = -Infinity;
  overlay.visible = query.has("npcs");
  stage.scene.add(wanderers.views.object, overlay);

  const section = addSection("NPCs", { open: overlay.visible });
  const { reasons, refreshSlider } = addNpcControls(session, section, {
    overlay,
    maxExtras: MAX_ONLINE_EXTRAS,
    getExtras: () => extraCount,
    setExtras(count) {
      extraCount = count;
      movedAt = performance.now();
      connection.room.send(SET_WANDERERS, count);
    },
    send: ({ x, y, z }) => connection.room.send(SEND_NPCS, [x, y, z]),
  });
  reasons.textContent = "Waiting for the server to bake its navigation.";

  function showReport(report: NpcReport): void {
    reasons.textContent = report.reasons;
    updatePlanLines(plans, report.plans);
    if (performance.now() - movedAt < SETTLE_MILLISECONDS) return;
    extraCount = report.extras;
    refreshSlider();
  }

  function showMesh(bytes: Uint8Array): void {
    if (mesh) disposeObject(mesh);
    mesh = drawNavigation(new Float32Array(bytes.slice().buffer));
    overlay.add(mesh);
  }

  function ask(): void {
    const { room } = connection;
    // A player who is moved to another process has a new room.
    if (room !== heard) {
      room.onMessage(NPC_REPORT, showReport);
      room.onMessage(NAVIGATION, (bytes: Uint8Array) => attempt(() => showMesh(bytes)));
      heard = room;
    }
    room.send(ASK_NPCS, overlay.visible);
    askedAt = performance.now();
  }

  return {
    frame(seconds) {
      wanderers.update(seconds);
      const isDue = connection.status === "connected" && performance.now() - askedAt >= ASK_MILLISECONDS;
      if (isDue && (overlay.visible || section.checkVisibility())) ask();
    },
  };
}
