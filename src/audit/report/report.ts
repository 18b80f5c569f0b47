// One page with no scripts, which refers to nothing outside itself.

import { toBase64 } from "@exodus/bytes/base64.js";
import { type OptionTable, readOptions } from "../../base/options.ts";
import { rotateVec3 } from "../../base/pose.ts";
import { emptyBox, growBox, padBox, type Vec3, vec3 } from "../../base/vector.ts";
import type { Box } from "../../index.ts";
import { checkHandle } from "../../world/handles.ts";
import type { Audit } from "../audit.ts";
import type { Finding } from "../findings/finding.ts";
import { findStorey, type Plan, type Storey } from "./plan.ts";
import { describeCoverage, describeVerdict, formatPosition } from "./words.ts";

/** Shares of the plan's longer side. */
const PIN_RADIUS = 0.016;
const MARGIN = 0.04;

const STYLE = `
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2630; background: #fff; margin: 24px auto; padding: 0 20px; max-width: 1280px }
h1 { margin: 0; font-size: 24px; overflow-wrap: anywhere } h2 { font-size: 15px; margin: 0 0 4px } p { margin: 4px 0 }
main { display: grid; grid-template-columns: 3fr 2fr; gap: 24px; margin-top: 16px; align-items: start }
@media (max-width: 760px) { main { grid-template-columns: 1fr } }
svg { display: block; width: 100%; max-height: 85vh; background: #f6f7f9; border-radius: 6px; margin-bottom: 16px }
path { fill: none } .reached { stroke: #b5e0c4 } .missed { stroke: #d3d6dc }
.walls { stroke: #1d2630; stroke-width: 1.2px; vector-effect: non-scaling-stroke }
.error { --tint: #c92a2a } .warning { --tint: #b25e00 } .note { --tint: #3b64b8 } .accepted { --tint: #6b7480 }
.extent { stroke: var(--tint); stroke-linecap: round; opacity: .55 } .note .extent { display: none }
circle { fill: var(--tint); stroke: #fff; vector-effect: non-scaling-stroke }
text { fill: #fff; font-weight: 600; text-anchor: middle; dominant-baseline: central }
a:target circle { stroke: #000; stroke-width: 4px }
ol { list-style: none; margin: 0; padding: 0 }
li { padding: 6px 10px; margin-bottom: 6px; border-left: 4px solid var(--tint); overflow-wrap: anywhere }
li:target { background: #fff6d6 } li > a, .verdict { color: var(--tint); font-weight: 600 }
small { display: block; color: #59636e } .key { display: inline-block; width: 11px; height: 11px; margin: 0 4px 0 10px }
.key:first-child { margin-left: 0 }`;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function short(metres: number): number {
  return Number(metres.toFixed(2));
}

/** A path with a piece for every `stride` numbers. */
function tracePath(numbers: number[], stride: number, piece: (values: number[]) => string): string {
  const pieces = new Set<string>();
  for (let at = 0; at < numbers.length; at += stride) pieces.add(piece(numbers.slice(at, at + stride).map(short)));
  return [...pieces].join("");
}

function drawSquares(name: string, middles: number[], size: number): string {
  // A little overlap, or seams would show.
  const side = short(size * 1.04);
  const path = tracePath(middles, 2, ([x, z]) => `M${x} ${z}h.001`);
  return `<path class="${name}" stroke-width="${side}" stroke-linecap="square" d="${path}"/>`;
}

function tintOf({ accepted, severity }: Finding): string {
  return accepted ? "accepted" : severity;
}

function toPlanFrame(audit: Audit): Audit {
  const { rotation } = audit.plan;
  if (!rotation) return audit;
  const turn = (point: Vec3): Vec3 => rotateVec3(vec3(), point, rotation, -1);
  const findings = audit.findings.map((it) => ({ ...it, position: turn(it.position), extent: it.extent.map(turn) }));
  return { ...audit, findings };
}

function describeAxes({ rotation }: Plan): string {
  if (!rotation) return ", with x to the right and z down";
  const [right, down] = [vec3(1, 0, 0), vec3(0, 0, 1)].map((it) => formatPosition(rotateVec3(it, it, rotation)));
  return `, with ${right} to the right and ${down} down`;
}

function drawPin(finding: Finding, number: number, radius: number): string {
  const { x, z } = finding.position;
  const pin = `<circle cx="${x}" cy="${z}" r="${radius}"/><text x="${x}" y="${z}" font-size="${radius * 1.15}">${number}</text>`;
  return `<a id="pin-${number}" href="#finding-${number}" class="${tintOf(finding)}"><title>${escapeHtml(finding.message)}</title>${pin}</a>`;
}

/** Round what was reached or found, so that a far-off backdrop does not shrink the plan. */
function frame({ plan, findings }: Audit): Box {
  const box = emptyBox();
  for (const { position } of findings) growBox(box, position);
  for (const { reached } of plan.storeys) {
    for (let at = 0; at < reached.length; at += 2) growBox(box, vec3(reached[at], 0, reached[at + 1]));
  }
  const { min, max } = box.min.x === Infinity ? plan.bounds : box;
  return padBox(box, { min, max }, 2 * plan.reachedSize + MARGIN * Math.max(max.x - min.x, max.z - min.z));
}

function drawExtent(finding: Finding, { storeys, reachedSize }: Plan, storey: Storey): string {
  const points = finding.extent.filter(({ y }) => findStorey(storeys, y) === storey).flatMap(({ x, z }) => [x, z]);
  const path = tracePath(points, 2, ([x, z]) => `M${x} ${z}h.001`);
  return path && `<g class="${tintOf(finding)}"><path class="extent" stroke-width="${reachedSize}" d="${path}"/></g>`;
}

function drawStorey({ plan, findings }: Audit, storey: Storey, { min, max }: Box): string {
  const [width, depth] = [max.x - min.x, max.z - min.z];
  const radius = PIN_RADIUS * Math.max(width, depth);
  const pins = findings.map((finding, i) =>
    findStorey(plan.storeys, finding.position.y) === storey ? drawPin(finding, i + 1, radius) : "",
  );
  return `<h2>Storey at ${storey.height} m</h2>
<svg viewBox="${[min.x, min.z, width, depth].map(short).join(" ")}" aria-label="Plan${describeAxes(plan)}">
${drawSquares("missed", storey.missed, plan.missedSize)}
${drawSquares("reached", storey.reached, plan.reachedSize)}
<path class="walls" d="${tracePath(storey.walls, 4, ([x, z, toX, toZ]) => `M${x} ${z}L${toX} ${toZ}`)}"/>
${findings.map((finding) => drawExtent(finding, plan, storey)).join("")}
${pins.reverse().join("")}</svg>`;
}

function listFinding(finding: Finding, index: number): string {
  const { kind, message, position, node, capture, accepted } = finding;
  const number = index + 1;
  const data = capture && toBase64(new TextEncoder().encode(capture));
  const download =
    data && `<a download="${number}-${kind}.jsonl" href="data:application/jsonl;base64,${data}">capture</a>`;
  const facts = [formatPosition(position), node && `near ${escapeHtml(node)}`, accepted && "accepted", download];
  return `<li id="finding-${number}" class="${tintOf(finding)}"><a href="#pin-${number}">${number}. ${kind}</a>
${escapeHtml(message)}<small>${facts.filter(Boolean).join(" · ")}</small></li>`;
}

/** For `formatReport`. */
export interface ReportOptions {
  /** The page's heading. Default "Level". */
  title?: string;
}

const REPORT_OPTIONS = { title: { default: "Level", aka: "heading" } } satisfies OptionTable<ReportOptions>;

/** An audit as one self-contained HTML page, with the findings pinned on a plan of each storey. */
export function formatReport(audit: Audit, options: ReportOptions = {}): string {
  checkHandle("formatReport", audit, "findings", "what `await auditLevel(level)` gives");
  const { title } = readOptions("formatReport", options, REPORT_OPTIONS);
  const drawn = toPlanFrame(audit);
  const box = frame(drawn);
  const key = (colour: string, label: string): string =>
    `<span class="key" style="background:${colour}"></span>${label}`;
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${escapeHtml(title)}: surefoot check</title><style>${STYLE}</style>
<h1>${escapeHtml(title)}</h1>
<p class="verdict ${audit.passed ? "note" : "error"}">${describeVerdict(audit)}</p>
<p>${describeCoverage(audit)}</p>
<small>${key("#b5e0c4", "reached")}${key("#d3d6dc", "not reached")}${key("#1d2630", "walls")}. Seen from above${describeAxes(audit.plan)}. Seed ${audit.seed}.</small>
<main><div>${audit.plan.storeys.map((storey) => drawStorey(drawn, storey, box)).join("\n")}</div>
<ol>${audit.findings.map(listFinding).join("\n")}</ol></main></html>
`;
}
