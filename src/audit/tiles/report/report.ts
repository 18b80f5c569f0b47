// The report of a tile map: its sheets and close-ups, on the page that a level's report has.
import { isObject, refuse } from "../../../base/kinds.ts";
import type { Rectangle } from "../../../grid/maps/map.ts";
import { isWithin } from "../../../tilemap/placement/space.ts";
import type { Finding } from "../../findings/finding.ts";
import { escapeHtml, tintOf } from "../../report/html.ts";
import { formatPage, MAX_LOCATORS, type ReportOptions, type Views } from "../../report/page.ts";
import { count } from "../../report/words.ts";
import type { TileAudit } from "../audit.ts";
import { COLOURS, drawFrame, drawPin, drawRaster, drawSpawn, drawWay } from "./pictures.ts";

/** Shares of a picture's longer side. */
const PLAN_MARK = 0.014;
const CLOSE_MARK = 0.035;

function sizeMarks({ width, height }: Rectangle, share: number): number {
  return Number((share * Math.max(width, height)).toPrecision(2));
}

function drawSpawns({ spawns }: TileAudit, sheet: number, box: Rectangle, size: number): string {
  const shown = spawns.filter(({ position: { x, y, z } }) => z === sheet && isWithin(box, x, y));
  return shown.map(({ position }) => drawSpawn(position, size)).join("");
}

function drawSheet(audit: TileAudit, sheet: number): string {
  const { name, raster } = audit.plan.sheets[sheet];
  const size = sizeMarks(raster, PLAN_MARK);
  const pins = audit.findings.map((finding, i) => {
    if (finding.position.z !== sheet) return "";
    const pin = `<title>${escapeHtml(finding.message)}</title>${drawPin(finding.position, i + 1, size)}`;
    return `<a id="pin-${i + 1}" href="#finding-${i + 1}" class="${tintOf(finding)}">${pin}</a>`;
  });
  const content = `<g id="ground-${sheet}">${drawRaster(raster)}</g>${drawSpawns(audit, sheet, raster, size)}${pins.reverse().join("")}`;
  return drawFrame(raster, `Plan of the layer ${escapeHtml(name)}`, size, content);
}

function drawViews(audit: TileAudit, { id, position }: Finding, number: number): Views {
  const sheet = audit.plan.sheets[position.z];
  const { raster, way } = audit.plan.closeUps[id];
  const link = `<a href="#pin-${number}">Layer ${escapeHtml(sheet.name)}</a>`;
  const draw = (box: Rectangle, label: string, ground: string): string => {
    const size = sizeMarks(box, CLOSE_MARK);
    return drawFrame(
      box,
      label,
      size,
      ground + drawSpawns(audit, position.z, box, size) + drawPin(position, number, size),
    );
  };
  const closeUp: Views["figures"] = [[draw(raster, "The place", drawRaster(raster) + drawWay(way)), "The place"]];
  if (number > MAX_LOCATORS) return { figures: closeUp, link };
  return { figures: [[draw(sheet.raster, "Where it is", `<use href="#ground-${position.z}"/>`), link], ...closeUp] };
}

export function describeTileCoverage({
  coverage: { complete, area, share, steps },
  spawns: [spawn],
}: TileAudit): string {
  const { x, y } = spawn.position;
  const start = spawn.marked ? "" : `No spawn is marked, so one was chosen at (${x}, ${y}). `;
  if (!complete) return `${start}The budget ran out after ${count(steps, "step")}, with ${count(area, "tile")} tried.`;
  return `${start}A walker can get to ${count(area, "tile")}, ${Math.floor(100 * share)}% of the open ground. Every step was tried.`;
}

/** A tile map's audit as one self-contained HTML page: each finding with its cause, remedy and pictures, and a plan of each layer. */
export function formatTileReport(audit: TileAudit, options: ReportOptions = {}): string {
  if (!isObject(audit?.plan) || !("sheets" in audit.plan)) {
    refuse("formatTileReport: audit", "what `await auditTileMap(map)` gives", audit, "For a level, call formatReport.");
  }
  return formatPage("formatTileReport", audit, options, {
    summary: describeTileCoverage(audit),
    key: COLOURS,
    legend:
      "Columns run east and rows south, on an isometric map too. A dashed line is the way in, or the shortest crossing.",
    plans: audit.plan.sheets.map(({ name }, i) => ({
      label: escapeHtml(name),
      heading: `Layer ${escapeHtml(name)}`,
      picture: drawSheet(audit, i),
    })),
    definitions: "",
    show: (finding, number) => drawViews(audit, finding, number),
  });
}
