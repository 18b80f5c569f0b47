import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { BUILT_IN } from "./authors.ts";

/** These are known by when they were raised. */
const IN_FEATURES = [
  ...["mantle", "marker", "actionDone", "motionRefused"],
  ...[
    "hang",
    "vault",
    "startWallRun",
    "jumpOffWall",
    "startSlide",
    "startDash",
    "glide",
    "grapple",
    "grappleMiss",
    "zip",
  ],
];
/** No client predicts these. */
const OF_NO_PLAYER = /^(projectile|npc|crate|mesh)[A-Z]/;

function listDeclaredTypes() {
  const source = new URL("../", import.meta.url);
  const files = readdirSync(source, { recursive: true }).filter((name) => /(?<!\.test)\.tsx?$/.test(name));
  return files.flatMap((name) => {
    const text = readFileSync(new URL(name, source), "utf8");
    const blocks = [...text.matchAll(/^( *)(?:export )?interface EventTypes \{$(.*?)^\1\}/gms)];
    return blocks.flatMap(([, indent, body]) => body.match(new RegExp(`(?<=^${indent}  )\\w+(?=:)`, "gm")) ?? []);
  });
}

test("each type of event is in BUILT_IN, or else is raised only in features or by no player's step", () => {
  const types = listDeclaredTypes().filter((type) => !OF_NO_PLAYER.test(type));
  expect(types.sort()).toEqual([...BUILT_IN, ...IN_FEATURES].sort());
});
