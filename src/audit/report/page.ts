// One page with no scripts, which refers to nothing outside itself. Levels and tile maps each draw their own pictures.

import { checkFunction } from "../../base/kinds.ts";
import { type OptionTable, readOptions } from "../../base/options.ts";
import type { AuditResult } from "../audit.ts";
import type { Finding } from "../findings/finding.ts";
import { encodeText, escapeHtml, STYLE, tintOf } from "./html.ts";
import { describeKind, describePlace, describePosition, describeSize, describeVerdict } from "./words.ts";

/** The command lines that act on one finding. */
export interface Commands {
  /** Plays its capture. */
  watch?: string;
  /** Adds it to the baseline. */
  accept?: string;
}

/** For `formatReport` and `formatTileReport`. */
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

/** The pictures of one finding. */
export interface Views {
  figures: [picture: string, caption: string][];
  /** To its pin on a plan, if no caption has that. */
  link?: string;
}

/** What differs between the reports of a level and of a tile map. Its text is HTML. */
export interface Artwork {
  summary: string;
  /** The colour of each thing in the pictures. */
  key: Record<string, string>;
  /** Follows the key. */
  legend: string;
  plans: { label: string; heading: string; picture: string }[];
  /** Shapes that the pictures refer to. */
  definitions: string;
  show(finding: Finding, number: number): Views;
}

/** Each draws a whole plan again, which would make a long page slow. */
export const MAX_LOCATORS = 40;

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

function showFinding(finding: Finding, number: number, { figures, link }: Views, commands: Commands): string {
  const facts = [
    ["Cause", escapeHtml(finding.cause)],
    ["Size", describeSize(finding)],
    ["Remedy", escapeHtml(finding.remedy)],
  ];
  const list = (rows: string[][]): string =>
    `<dl>${rows.map(([name, text]) => `<dt>${name}</dt><dd>${text}</dd>`).join("")}</dl>`;
  const figure = ([picture, caption]: string[]): string =>
    `<figure>${picture}<figcaption><small>${caption}</small></figcaption></figure>`;
  const where = [escapeHtml(describePlace(finding)), escapeHtml(describePosition(finding)), link];
  return `<article id="finding-${number}" class="${tintOf(finding)}">
<h2><b>${number}. ${describeKind(finding)}.</b> ${escapeHtml(finding.message)}</h2><small>${where.filter(Boolean).join(" · ")}</small>
${list(facts)}<div class="views">${figures.map(figure).join("\n")}</div>
${list(showSteps(finding, number, commands))}</article>`;
}

export function formatPage(caller: string, audit: AuditResult, options: ReportOptions, artwork: Artwork): string {
  const { title, commands } = readOptions(caller, options, REPORT_OPTIONS);
  const { findings } = audit;
  const key = Object.entries(artwork.key).map(
    ([label, colour]) => `<span class="key" style="background:${colour}"></span>${label}`,
  );
  const links = artwork.plans.map(({ label }, i) => `<a href="#storey-${i}">${label}</a>`);
  const plans = artwork.plans.map(
    ({ heading, picture }, i) => `<section id="storey-${i}"><h2>${heading}</h2>${picture}</section>`,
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
<main><p>${artwork.summary}</p>
<small>${key.join("")}. ${artwork.legend}</small>
${order.map((i) => showFinding(findings[i], i + 1, artwork.show(findings[i], i + 1), commands?.(findings[i]) ?? {})).join("\n")}
${plans.join("\n")}${artwork.definitions}</main></html>
`;
}
