import { formatCell } from "./report.ts";
import type { Chart } from "./suite.ts";

const WIDTH = 640;
const ROW = 34;
const TOP = 46;
const LABEL_WIDTH = 100;
const VALUE_WIDTH = 60;
const OURS = "#e8590c";
const PEERS = "#868e96";

/** Horizontal bars on a linear scale, shortest first, as SVG. It has its own background, to suit a dark page too. */
export function formatChart({ title, bars }: Chart): string {
  const scale = (WIDTH - LABEL_WIDTH - VALUE_WIDTH) / Math.max(...bars.map(({ value }) => value));
  const height = TOP + bars.length * ROW + 8;
  const rows = bars
    .toSorted((a, b) => a.value - b.value)
    .flatMap(({ label, value }, row) => {
      const y = TOP + row * ROW;
      const width = Math.round(value * scale);
      return [
        `<text x="${LABEL_WIDTH - 10}" y="${y + 17}" text-anchor="end">${label}</text>`,
        `<rect x="${LABEL_WIDTH}" y="${y}" width="${width}" height="24" fill="${label === "surefoot" ? OURS : PEERS}"/>`,
        `<text x="${LABEL_WIDTH + width + 8}" y="${y + 17}">${formatCell(value)}</text>`,
      ];
    });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" font-family="sans-serif" font-size="15">`,
    `<title>${title}</title>`,
    `<rect width="${WIDTH}" height="${height}" rx="8" fill="#fff"/>`,
    `<text x="16" y="28" font-weight="bold">${title}</text>`,
    ...rows,
    "</svg>\n",
  ].join("\n");
}
