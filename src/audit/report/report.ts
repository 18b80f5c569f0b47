// One page with no scripts, which refers to nothing outside itself.

import { checkFunction } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { rotateVec3 } from "../../base/pose.ts";
import { vec3 } from "../../base/vector.ts";
import type { Box } from "../../index.ts";
import { checkHandle } from "../../world/handles.ts";
import type { Audit } from "../audit.ts";
import type { Finding } from "../findings/finding.ts";
import { encodeText, escapeHtml, STYLE, tintOf } from "./html.ts";
import { defineOutline, drawFromAbove, drawFromSide, drawLocator, drawStorey, framePlans } from "./pictures.ts";
import { findStorey, type Plan } from "./plan.ts";
import {
  describeCoverage,
  describeKind,
  describePlace,
  describeSize,
  describeVerdict,
  formatPosition,
} from "./words.ts";

/** The command lines that act on one finding. */
export interface Commands {
  /** Plays its capture. */
  watch?: string;
  /** Adds it to the baseline. */
  accept?: string;
}

/** For `formatReport`. */
export interface ReportOptions {
  /** The page's heading. Default "Level". */
  title?: string;
  /** Gives the commands to show with a finding. Default none, and the page says what to do without them. */
  commands?(finding: Finding): Commands;
}

const REPORT_OPTIONS = {
  title: { default: "Level", aka: "heading" },
  commands: { check: checkFunction },
} satisfies OptionTable<ReportOptions>;

/** Each draws a whole storey again, which would make a long page slow. */
const MAX_LOCATORS = 40;
const KEY = { reached: "#b5e0c4", "not reached": "#d3d6dc", walls: "#1d2630", "spawn and character": "#6741d9" };

function describeAxes({ rotation }: Plan): string {
  if (!rotation) return "x to the right and z down";
  const [right, down] = [vec3(1, 0, 0), vec3(0, 0, 1)].map((it) => formatPosition(rotateVec3(it, it, rotation)));
  return `${right} to the right and ${down} down`;
}

function listFinding(finding: Finding, index: number): string {
  const facts = `${finding.accepted ? "accepted" : finding.severity} · ${describeSize(finding)}`;
  return `<li class="${tintOf(finding)}"><a href="#finding-${index + 1}"><b>${index + 1}. ${describeKind(finding)}</b>
<small>${facts}</small><small>${escapeHtml(describePlace(finding))}</small></a></li>`;
}

function showSteps({ kind, capture, accepted }: Finding, number: number, { watch, accept }: Commands): string[][] {
  const code = (command: string): string => `<code>${escapeHtml(command)}</code>`;
  const link = `<a download="${number}-${kind}.jsonl" href="data:application/jsonl;base64,${encodeText(capture ?? "")}">capture</a>`;
  const drop = `download the ${link} and drop it on the playground, with the level open.`;
  const toAccept = accept
    ? `${code(accept)}<small>Give the same --baseline to every later check.</small>`
    : "Add this finding to the list that you give as the audit's baseline.";
  return [
    ...(capture
      ? [
          [
            "Watch",
            watch
              ? `${code(watch)}<small>Run it where the check ran, and open the address that it prints. Or ${drop}</small>`
              : `To see what the bot did, ${drop}`,
          ],
        ]
      : []),
    ["Accept", accepted ? "The baseline accepts it." : toAccept],
  ];
}

function showFinding(plan: Plan, box: Box, finding: Finding, number: number, commands: Commands): string {
  const closeUp = plan.closeUps[finding.id];
  const storey = finding.flag ? undefined : findStorey(plan, closeUp.position.y);
  const facts = [
    ["Cause", escapeHtml(finding.cause)],
    ["Size", describeSize(finding)],
    ["Remedy", escapeHtml(finding.remedy)],
  ];
  const list = (rows: string[][]): string =>
    `<dl>${rows.map(([name, text]) => `<dt>${name}</dt><dd>${text}</dd>`).join("")}</dl>`;
  const figure = (picture: string, caption: string): string =>
    `<figure>${picture}<figcaption><small>${caption}</small></figcaption></figure>`;
  const onPlan = storey ? `<a href="#pin-${number}">Storey at ${storey.height} m</a>` : "";
  const hasLocator = storey && number <= MAX_LOCATORS;
  const where = [escapeHtml(describePlace(finding)), formatPosition(finding.position), !hasLocator && onPlan];
  return `<article id="finding-${number}" class="${tintOf(finding)}">
<h2><b>${number}. ${describeKind(finding)}.</b> ${escapeHtml(finding.message)}</h2><small>${where.filter(Boolean).join(" · ")}</small>
${list(facts)}<div class="views">${hasLocator ? figure(drawLocator(plan, storey, box, closeUp, number), onPlan) : ""}
${figure(drawFromAbove(plan, closeUp, number), "From above")}
${figure(drawFromSide(plan, closeUp, number), "From the side, cut along the way")}</div>
${list(showSteps(finding, number, commands))}</article>`;
}

/** An audit as one self-contained HTML page: each finding with its cause, remedy and pictures, and a plan of each storey. */
export function formatReport(audit: Audit, options: ReportOptions = {}): string {
  checkHandle("formatReport", audit, "findings", "what `await auditLevel(level)` gives");
  const { title, commands } = readOptions("formatReport", options, REPORT_OPTIONS);
  const { plan, findings } = audit;
  const box = framePlans(plan);
  const key = Object.entries(KEY).map(
    ([label, colour]) => `<span class="key" style="background:${colour}"></span>${label}`,
  );
  const links = plan.storeys.map(({ height }, i) => `<a href="#storey-${i}">${height} m</a>`);
  const storeys = plan.storeys.map(
    (storey, i) =>
      `<section id="storey-${i}"><h2>Storey at ${storey.height} m</h2>${drawStorey(plan, findings, storey, box)}</section>`,
  );
  // What is accepted is known already, so it waits below what is new.
  const order = [...findings.keys()].sort((a, b) => Number(findings[a].accepted) - Number(findings[b].accepted));
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${escapeHtml(title)}: surefoot check</title><style>${STYLE}</style>
<nav><h1>${escapeHtml(title)}</h1>
<p class="verdict ${audit.passed ? "note" : "error"}">${describeVerdict(audit)}</p>
<p>Plans: ${links.join(" ")}</p>
<ol>${order.map((i) => listFinding(findings[i], i)).join("\n")}</ol></nav>
<main><p>${describeCoverage(audit)}</p>
<small>${key.join("")}. North is up, with ${describeAxes(plan)}. Seed ${audit.seed}.</small>
${order.map((i) => showFinding(plan, box, findings[i], i + 1, commands?.(findings[i]) ?? {})).join("\n")}
${storeys.join("\n")}${defineOutline(plan)}</main></html>
`;
}
