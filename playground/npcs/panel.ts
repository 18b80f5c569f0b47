// The NPC controls that the page has both alone and online.
import { castRay, type Vec3 } from "surefoot";
import { findTapRay, onTap } from "surefoot/controls";
import type { Object3D } from "three";
import type { Session } from "../session.ts";
import { addNote, addSlider, addToggle } from "../ui/widgets.ts";

export interface NpcControls {
  overlay: Object3D;
  maxExtras: number;
  getExtras(): number;
  setExtras(count: number): void;
  send(point: Vec3): void;
}

export interface NpcPanel {
  /** Says what each of the cast is doing. */
  reasons: HTMLElement;
  refreshSlider(): void;
}

export function addNpcControls(session: Session, section: HTMLElement, controls: NpcControls): NpcPanel {
  const { overlay, maxExtras: max, getExtras: get, setExtras: set, send } = controls;
  let clickSends = false;
  addToggle(section, "Mesh, links, paths and sight", overlay.visible, (on) => {
    overlay.visible = on;
  });
  addToggle(section, "A click sends them there", clickSends, (on) => {
    clickSends = on;
  });
  onTap(session.stage.renderer.domElement, (tap) => {
    const point = clickSends && castRay(session.world, ...findTapRay(session.stage.camera, tap))?.point;
    if (point) send(point);
  });
  const refreshSlider = addSlider(section, { label: "Wanderers", min: 0, max, step: 10, get, set });
  const reasons = addNote(section);
  reasons.style.whiteSpace = "pre-line";
  return { reasons, refreshSlider };
}
