// The report of a level: its plans and close-ups, on the page.

import { rotateVec3 } from "../../base/pose.ts";
import { vec3 } from "../../base/vector.ts";
import type { Box } from "../../index.ts";
import { checkHandle } from "../../world/handles.ts";
import type { Audit } from "../audit.ts";
import type { Finding } from "../findings/finding.ts";
import { formatPage, MAX_LOCATORS, type ReportOptions, type Views } from "./page.ts";
import { defineOutline, drawFromAbove, drawFromSide, drawLocator, drawStorey, framePlans } from "./pictures.ts";
import { findStorey, type Plan } from "./plan.ts";
import { describeCoverage, formatPosition } from "./words.ts";

const KEY = { reached: "#b5e0c4", "not reached": "#d3d6dc", walls: "#1d2630", "spawn and character": "#6741d9" };

function describeAxes({ rotation }: Plan): string {
  if (!rotation) return "x to the right and z down";
  const [right, down] = [vec3(1, 0, 0), vec3(0, 0, 1)].map((it) => formatPosition(rotateVec3(it, it, rotation)));
  return `${right} to the right and ${down} down`;
}

function drawViews(plan: Plan, box: Box, finding: Finding, number: number): Views {
  const closeUp = plan.closeUps[finding.id];
  const storey = finding.flag ? undefined : findStorey(plan, closeUp.position.y);
  const link = storey ? `<a href="#pin-${number}">Storey at ${storey.height} m</a>` : "";
  const figures: Views["figures"] = [
    [drawFromAbove(plan, closeUp, number), "From above"],
    [drawFromSide(plan, closeUp, number), "From the side, cut along the way"],
  ];
  if (!storey || number > MAX_LOCATORS) return { figures, link };
  return { figures: [[drawLocator(plan, storey, box, closeUp, number), link], ...figures] };
}

/** An audit as one self-contained HTML page: each finding with its cause, remedy and pictures, and a plan of each storey. */
export function formatReport(audit: Audit, options: ReportOptions = {}): string {
  checkHandle("formatReport", audit, "findings", "what `await auditLevel(level)` gives");
  if ("sheets" in Object(audit.plan))
    throw new TypeError("formatReport: that is a tile map's audit. Call formatTileReport.");
  const { plan, findings } = audit;
  const box = framePlans(plan);
  return formatPage("formatReport", audit, options, {
    summary: describeCoverage(audit),
    key: KEY,
    legend: `North is up, with ${describeAxes(plan)}. Seed ${audit.seed}.`,
    plans: plan.storeys.map((storey) => ({
      label: `${storey.height} m`,
      heading: `Storey at ${storey.height} m`,
      picture: drawStorey(plan, findings, storey, box),
    })),
    definitions: defineOutline(plan),
    show: (finding, number) => drawViews(plan, box, finding, number),
  });
}
