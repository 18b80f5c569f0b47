import { getSurface, listHits } from "surefoot";
import { dot } from "surefoot/kit";
import { MathUtils } from "three";
import type { Hooks, Session } from "../session.ts";
import { element, region } from "../ui/dom.ts";
import { addPlot } from "../ui/plot.ts";
import { addReadout, addSection, addToggle } from "../ui/widgets.ts";
import { createContactMarkers, updateContactMarkers } from "../view/contacts.ts";

const READOUT_SECONDS = 0.1;
/** Browsers round their timers to far more than a tick takes, so only a long average means anything. */
const COST_SECONDS = 1;

/** Shows what the step resolved: support, contacts and cost. */
export function overlay(session: Session): Hooks {
  const card = region("hud").appendChild(element("div", { className: "overlay card" }));
  const showState = addStateReadouts(session, card);
  const showCost = addCostReadouts(session, card);
  const markers = createContactMarkers();
  session.stage.scene.add(markers.root);

  const section = addSection("Overlay");
  addToggle(section, "Readouts", true, (on) => card.toggleAttribute("hidden", !on));
  addToggle(section, "Contacts in the scene", true, (on) => {
    markers.root.visible = on;
  });

  const timers = [every(READOUT_SECONDS, showState), every(COST_SECONDS, showCost)];
  return {
    frame(seconds) {
      for (const timer of timers) timer(seconds);
      updateContactMarkers(markers, session.world, session.hero);
    },
  };
}

function addStateReadouts(session: Session, card: HTMLElement): () => void {
  const labels = ["Support", "Underfoot", "Contacts", "Position", "Speed"];
  const [support, underfoot, contacts, place, speed] = labels.map((label) => addReadout(card, label));
  const plotSpeed = addPlot(card, { top: session.hero.settings.speed });

  return () => {
    const { world, hero } = session;
    const { state } = hero;
    const slope = MathUtils.radToDeg(Math.acos(Math.min(dot(state.groundNormal, state.up), 1)));
    const material = getSurface(world, hero)?.material;
    support.value = support.dataset.support = state.support;
    underfoot.value = state.support === "air" ? "nothing" : `${material ? `${material}, ` : ""}${slope.toFixed(0)}°`;
    contacts.value = `${listHits(world, hero).length}`;
    place.value = [state.position.x, state.position.y, state.position.z].map((metres) => metres.toFixed(1)).join(", ");
    speed.value = `${state.speed.toFixed(1)} m/s`;
    plotSpeed(state.speed);
  };
}

function addCostReadouts({ cost }: Session, card: HTMLElement): () => void {
  const tickCost = addReadout(card, "Tick cost");
  const frameRate = addReadout(card, "Frame rate");
  let before = { ...cost, time: performance.now() };

  return () => {
    const now = { ...cost, time: performance.now() };
    const microseconds = (1000 * (now.stepMilliseconds - before.stepMilliseconds)) / (now.ticks - before.ticks);
    tickCost.value = now.ticks > before.ticks ? `${microseconds.toFixed(0)} µs` : "paused";
    frameRate.value = `${((1000 * (now.frames - before.frames)) / (now.time - before.time)).toFixed(0)} fps`;
    before = now;
  };
}

/** Returns a function to give each frame's length to, which calls `act` once a period. */
function every(period: number, act: () => void): (seconds: number) => void {
  let waited = 0;
  return (seconds) => {
    waited += seconds;
    if (waited < period) return;
    waited = 0;
    act();
  };
}
