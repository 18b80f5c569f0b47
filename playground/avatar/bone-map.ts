// The panel's list of which node was taken for each bone. Each can be corrected.
import type { CharacterModel } from "surefoot/three";
import { element } from "../ui/dom.ts";
import { addNote, addRow, attempt } from "../ui/widgets.ts";
import type { Bones } from "./outfit.ts";

const LIMBS = ["UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot", "Toes"] as const;
const LISTED = [
  ...(["hips", "spine", "chest", "neck", "head"] as const),
  ...(["left", "right"] as const).flatMap((side) => LIMBS.map((limb) => `${side}${limb}` as const)),
];
const FINGER = /Thumb|Index|Middle|Ring|Little/;

/** A node can be only one bone, so the bone that had it takes this one's in exchange. */
function assign(bones: Bones, bone: keyof Bones, node: string | null): Bones {
  const [holder] = Object.entries(bones).find(([, it]) => it === node) ?? [];
  return { ...(holder && { [holder]: bones[bone] ?? null }), [bone]: node };
}

/** Returns a function that shows a model's bones, with those of them that the visitor chose. */
export function addBoneMap(
  parent: HTMLElement,
  choose: (bones: Bones) => void,
): (model: CharacterModel<string>, chosen: Bones) => void {
  const list = parent.appendChild(element("div", { className: "stack" }));
  const note = addNote(parent);

  return (model, chosen) => {
    const names = new Set([""]);
    model.scene.traverse(({ name }) => names.add(name));
    list.replaceChildren();
    for (const bone of LISTED) {
      const options = [...names].map((name) => element("option", { value: name }, name || "none"));
      const select = element("select", { ariaLabel: bone }, ...options);
      select.value = model.bones[bone] ?? chosen[bone] ?? "";
      select.onchange = () => attempt(() => choose({ ...chosen, ...assign(model.bones, bone, select.value || null) }));
      addRow(list, bone, select);
    }
    const found = Object.keys(model.bones);
    const summary =
      found.length > 0
        ? `It also has ${found.filter((bone) => FINGER.test(bone)).length} finger bones.`
        : "It was not taken for a humanoid. If it is one, choose its hips and limbs.";
    const code = Object.keys(chosen).length > 0 ? `\nIn your game, pass bones: ${JSON.stringify(chosen)}` : "";
    note.textContent = summary + code;
  };
}
