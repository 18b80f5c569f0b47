import type { Connection } from "surefoot/colyseus";
import { getLabel, type SimulatedLinkConditions } from "surefoot/net";
import type { Hooks, Session } from "../session.ts";
import { showError, showNotice } from "../ui/notice.ts";
import { addPlot } from "../ui/plot.ts";
import { addNote, addReadout, addSection, addSlider } from "../ui/widgets.ts";

type Conditions = Omit<SimulatedLinkConditions, "repeats">;

/** `factor` turns a condition, which holds each way, into what its slider shows. */
const SLIDERS = [
  { key: "latency", label: "Added round trip", max: 600, step: 10, unit: "ms", factor: 2000 },
  { key: "jitter", label: "Jitter", max: 100, step: 5, unit: "ms", factor: 1000 },
  { key: "loss", label: "Loss", max: 40, step: 1, unit: "%", factor: 100 },
] as const;
const SAMPLE_MILLISECONDS = 500;

/** Sliders that make the connection worse, and plots of what that costs. */
export function network(session: Session, connection: Connection, conditions: Conditions): Hooks {
  const section = addSection("Network", { open: true });
  const showPlayers = addPlayerReadouts(session, connection, section);
  for (const { key, factor, ...range } of SLIDERS) {
    const set = (value: number): unknown => Object.assign(conditions, { [key]: value / factor });
    addSlider(section, { ...range, min: 0, get: () => Math.round(conditions[key] * factor), set });
  }
  const showTraffic = addTrafficReadouts(connection, section);
  let { status } = connection;
  let sampledAt = performance.now();

  return {
    frame() {
      if (connection.status !== status) announce(connection);
      status = connection.status;
      const elapsed = performance.now() - sampledAt;
      if (elapsed < SAMPLE_MILLISECONDS) return;
      sampledAt += elapsed;
      showPlayers();
      showTraffic(elapsed / 1000);
    },
  };
}

function announce({ status, error }: Connection): void {
  if (status === "connected") showNotice("Connected again.");
  else if (status === "closed") showError(`${error?.message ?? "You have left."} Reload to join again.`);
  else showNotice("The connection was lost. Reconnecting…", { stay: true });
}

function addPlayerReadouts(session: Session, connection: Connection, section: HTMLElement): () => void {
  const [you, others] = ["You are", "Others in view"].map((label) => addReadout(section, label));
  return () => {
    you.value = `Player ${getLabel(session.hero).player}`;
    others.value = `${connection.client.remotes.filter((remote) => "player" in getLabel(remote)).length}`;
  };
}

function addTrafficReadouts({ client }: Connection, section: HTMLElement): (seconds: number) => void {
  const [roundTrip, delay, corrections] = ["Round trip", "Others held back", "Corrections"].map((label) =>
    addReadout(section, label),
  );
  const plotCorrections = addPlot(section, { top: 5 });
  const bandwidth = addReadout(section, "Down, up");
  const plotBandwidth = addPlot(section, { top: 2 });
  const cause = addNote(section);
  let before = { ...client.stats };

  return (seconds) => {
    const { stats, mismatch } = client;
    const rate = (key: keyof typeof stats): number => (stats[key] - before[key]) / seconds;
    const [down, up] = [rate("bytesReceived") / 1000, rate("bytesSent") / 1000];
    roundTrip.value = `${(1000 * stats.roundTrip).toFixed(0)} ms`;
    delay.value = `${(1000 * stats.remoteDelay).toFixed(0)} ms`;
    corrections.value = `${rate("corrections").toFixed(0)} a second`;
    bandwidth.value = `${down.toFixed(1)}, ${up.toFixed(1)} kB/s`;
    cause.textContent = mismatch
      ? `Last corrected: ${mismatch.field}, at tick ${mismatch.tick}.`
      : "No corrections yet.";
    plotCorrections(rate("corrections"));
    plotBandwidth(down);
    before = { ...stats };
  };
}
