// The NPC controls that the page has both alone and online.
import { castRay, type Vec3 } from "surefoot";
import { type Object3D, Raycaster, Vector2 } from "three";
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

/** Pixels that a press may move and still be a click. Any more is a drag, which turns the camera. */
const CLICK_SLOP = 6;

function findPointedAt({ stage, world }: Session, { clientX, clientY }: MouseEvent): Vec3 | undefined {
  const pointer = new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
  const caster = new Raycaster();
  caster.setFromCamera(document.pointerLockElement ? new Vector2() : pointer, stage.camera);
  return castRay(world, caster.ray.origin, caster.ray.direction)?.point;
}

function onClick(target: HTMLElement, act: (event: MouseEvent) => void): void {
  const pressed = new Vector2();
  target.addEventListener("pointerdown", ({ clientX, clientY }) => pressed.set(clientX, clientY));
  target.addEventListener("click", (event) => {
    if (pressed.distanceTo(new Vector2(event.clientX, event.clientY)) <= CLICK_SLOP) act(event);
  });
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
  onClick(session.stage.renderer.domElement, (event) => {
    const point = clickSends && findPointedAt(session, event);
    if (point) send(point);
  });
  const refreshSlider = addSlider(section, { label: "Wanderers", min: 0, max, step: 10, get, set });
  const reasons = addNote(section);
  reasons.style.whiteSpace = "pre-line";
  return { reasons, refreshSlider };
}
