// The report's style, and what keeps a level's own text from being read as markup.
import { toBase64 } from "@exodus/bytes/base64.js";
import type { Finding } from "../findings/finding.ts";

export const STYLE = `
* { box-sizing: border-box }
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2630; background: #fff; margin: 0; height: 100vh; overflow-wrap: anywhere;
  display: grid; grid-template: minmax(0, 1fr) / 340px minmax(0, 1fr) }
nav, main { overflow: auto; padding: 16px 20px } nav { background: #f6f7f9; border-right: 1px solid #d3d6dc }
@media print { body { display: block; height: auto } article { break-inside: avoid } }
h1 { margin: 0; font-size: 22px } h2 { font-size: 17px; margin: 0 0 2px } p { margin: 4px 0 } small { display: block; color: #59636e }
.error { --tint: #c92a2a } .warning { --tint: #b25e00 } .note { --tint: #3b64b8 } .accepted { --tint: #6b7480 }
b, .verdict { color: var(--tint); font-weight: 600 }
ol { list-style: none; margin: 12px 0; padding: 0 } nav p a { margin-right: 8px; white-space: nowrap }
li a { display: block; padding: 4px 10px; margin-bottom: 6px; border-left: 4px solid var(--tint); color: inherit; text-decoration: none }
li a:hover, li a:focus, article:target h2 { background: #fff6d6 }
article, section { max-width: 980px; padding: 14px 0; margin-top: 10px; border-top: 1px solid #d3d6dc }
dl { display: grid; grid-template-columns: 72px minmax(0, 1fr); gap: 4px 8px; margin: 8px 0 } dt { color: #59636e } dd { margin: 0 }
code { display: block; padding: 3px 8px; background: #f1f3f5; border-radius: 4px; font-size: 13px; white-space: pre-wrap; user-select: all }
.views { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 10px } figure { margin: 0 }
svg { display: block; width: 100%; max-height: 85vh; background: #f6f7f9; border-radius: 6px } figure svg { aspect-ratio: 1 }
path, polyline { fill: none } .reached, .missed { stroke-linecap: square } .reached { stroke: #b5e0c4 } .missed { stroke: #d3d6dc }
.walls, .scale, polyline, circle, .body { vector-effect: non-scaling-stroke }
.walls { stroke: #1d2630; stroke-width: 1.2px } .scale { stroke: #1d2630; stroke-width: 3px } .spawn { fill: #6741d9 }
polyline { stroke: var(--tint); stroke-width: 2px; stroke-dasharray: 5 3 }
.extent { stroke: var(--tint); stroke-linecap: round; opacity: .4 } .note .extent { display: none }
circle { fill: var(--tint); stroke: #fff } .body { fill: #6741d933; stroke: #6741d9 } a:target circle { stroke: #000; stroke-width: 4px }
text { font-size: 12px; font-weight: 600; text-anchor: middle; dominant-baseline: central } .number { fill: #fff }
.key { display: inline-block; width: 11px; height: 11px; margin: 0 4px 0 10px } .key:first-child { margin-left: 0 }
svg a { scroll-margin: 40vh 0 }
@media (max-width: 760px) { body { height: 100dvh; grid-template: fit-content(34%) minmax(0, 1fr) / minmax(0, 1fr) } nav, main { padding: 8px 12px }
  nav { border: solid #59636e; border-width: 0 0 1px } h1 { font-size: 17px } ol { margin: 6px 0 } li small + small { display: none }
  dl { grid-template-columns: max-content minmax(0, 1fr) } .views { grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)) } }`;

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function encodeText(text: string): string {
  return toBase64(new TextEncoder().encode(text));
}

export function tintOf({ accepted, severity }: Finding): string {
  return accepted ? "accepted" : severity;
}
