// The card at the foot of the page while a capture is open.
import type { Character } from "surefoot";
import { findFlicker, formatMismatch, listCharacterSamples, type Replay } from "surefoot/replay";
import { toPageAdvice } from "../ui/advice.ts";
import { element } from "../ui/dom.ts";
import { addButtons, attempt } from "../ui/widgets.ts";
import { drawPlots, LANE_HEIGHT, LANES, PLOT_WIDTH } from "./plots.ts";

export interface TimelineActions {
  seek(tick: number): void;
  buttons: [label: string, act: () => unknown][];
}

export interface Timeline {
  readonly root: HTMLElement;
  update(followed: Character | undefined): void;
}

const STYLES = new URL("./timeline.css", import.meta.url).href;

function describeReplay({ capture, mismatch, unverifiable }: Replay, flickers: string): string {
  const state = unverifiable
    ? `It cannot be verified. ${toPageAdvice(unverifiable)}`
    : "Every tick played so far matches.";
  return [mismatch ? formatMismatch(mismatch) : state, flickers, capture.cutOff].filter(Boolean).join(" ");
}

function readLanes({ state }: Character): string[] {
  return [`${state.position.y.toFixed(2)} m`, `${state.speed.toFixed(2)} m/s`, state.support, state.cell ?? "outdoors"];
}

export function createTimeline(replay: Replay, { seek, buttons }: TimelineActions): Timeline {
  const { capture } = replay;
  const { firstTick, lastTick } = capture;
  const [flicker] = findFlicker(capture).flickers;
  const flickers = flicker ? `Character ${flicker.character} flickers between cells at tick ${flicker.tick}.` : "";

  const canvas = element("canvas", { width: PLOT_WIDTH, height: LANES.length * LANE_HEIGHT });
  const slider = element("input", { type: "range", ariaLabel: "Tick", min: `${firstTick}`, max: `${lastTick}` });
  slider.oninput = () => attempt(() => seek(slider.valueAsNumber));
  const cursor = element("div", { className: "cursor" });
  const values = LANES.map((lane) =>
    element("output", { ariaLabel: `Recorded ${lane.toLowerCase()}`, ariaLive: "off" }),
  );
  const labels = LANES.map((lane, i) => element("div", {}, element("span", {}, lane), values[i]));
  const clock = element("output", { ariaLabel: "Replay position", ariaLive: "off" });
  const status = element("p", { className: "note" });
  const bar = element("div", { className: "bar" });
  addButtons(bar, buttons);
  bar.append(clock);
  const lanes = element("div", { className: "lanes" }, ...labels);
  const plots = element("div", { className: "plots" }, canvas, cursor, slider);
  const root = document.body.appendChild(element("section", { className: "replay card" }, bar, lanes, plots, status));
  root.append(element("link", { rel: "stylesheet", href: STYLES }));

  let plotted = 0;
  return {
    root,
    update(followed) {
      if (followed && followed.id !== plotted) {
        plotted = followed.id;
        drawPlots(canvas, capture, listCharacterSamples(capture, plotted));
      }
      const texts = followed ? readLanes(followed) : [];
      for (const [i, output] of values.entries()) output.value = texts[i] ?? "";
      slider.valueAsNumber = replay.tick;
      cursor.style.left = `${(100 * (replay.tick - firstTick)) / Math.max(1, lastTick - firstTick)}%`;
      clock.value = `${followed ? `Character ${followed.id}, tick` : "Tick"} ${replay.tick} of ${lastTick}`;
      status.textContent = describeReplay(replay, flickers);
    },
  };
}
