// The library's messages tell a programmer what to pass. A visitor needs to know what to do on the page.

const REWORDINGS: [library: RegExp, page: string][] = [
  [/Supply it with the \.gltf \(the `files` option\)/, "Drop or choose it together with the .gltf"],
  [/\bscale must be a finite number/, "“Metres per unit” must be a number"],
  [/It is the metres in one unit of the file: pass 0\.01/, "Enter 0.01"],
  [/the scale option/, "“Metres per unit”"],
  [
    /Check that (it|the level) is in metres(, and has the world's up|, or pass `bounds`[^.]*)/,
    "Check “Metres per unit” and “Z is up”",
  ],
  [/Give the roles .* from: /, "Rename them so and export it again. It has: "],
  [/Name them in the `feet` option/, "Name its foot bones LeftFoot and RightFoot, and export it again"],
  [/name (them|its limbs) in the `bones` option/, "choose its limbs under “Bones”"],
  [/put its whole file, with a humanoid skeleton, in the `clips` option/, "export it with a humanoid skeleton"],
  [/A file in the `clips` option has no clips\..*/, "One of the files has neither a body nor a clip."],
  [/Give a file that saveCapture or the playground made/, "Choose one that “Download” or your game saved"],
  [
    /Give the level that it was made on: --level.*`level`/,
    "Open the level that it was made on, and then open it again",
  ],
  [/Give the level as it was then/, "Open the level as it was then"],
  [/Pass that in the option `features`.*`features`\./, "This page lacks that, so it shows what was recorded."],
  [/Supply it with the map, in the `files` option/, "Drop it on the page, or choose it with “Open files”"],
  [
    /Name a layer "Collision", give tiles a `collides` property, or use the `solid` option/,
    "In the editor, name a layer “Collision” or give tiles the property “collides”, and open it again",
  ],
  [
    /Supply each under the path by which it is referred to, folders included/,
    "A drop loses its folders: rename one in the editor, or open the file with “surefoot play”",
  ],
  [/Name one in the `project` option/, "Open the map again with only one of them"],
  [/neither Tiled's `layers` nor LDtk's `levels`/, "neither Tiled's layers nor LDtk's levels"],
  [/\bGive (?=(a|the) (\.\w|file saved|map saved))/, "Open "],
];

/** The name of the function that was called, as in "bakeNavigation: ". */
const CALLER = /(?<=^|: )[a-z]+(?:[A-Z][a-z]+)+: /g;

export function toPageAdvice(message: string): string {
  const text = REWORDINGS.reduce((sofar, [library, page]) => sofar.replace(library, page), message);
  const plain = text.replace(CALLER, "");
  return text.search(CALLER) === 0 ? plain.charAt(0).toUpperCase() + plain.slice(1) : plain;
}
