import type { Character } from "surefoot";
import { getLabel } from "surefoot/net";
import {
  type CharacterView,
  createCharacterView,
  createMannequin,
  disposeCharacterView,
  updateCharacterView,
} from "surefoot/three";
import type { Sprite } from "three";
import type { Hooks, Session } from "../session.ts";
import { drawGear } from "../view/gear.ts";
import { createSign } from "../view/signs.ts";

const SUITS = ["#ff7a45", "#3d8bfd", "#2fbf71", "#b868e0", "#f2c14e", "#e8508b", "#25c2c9", "#8a6a4f"];
/** For the server's own characters. */
const PLAIN_SUIT = "#9aa5b1";
const MANNEQUIN_HEIGHT = 1.8;
const TAG = { position: { x: 0, y: 2.15, z: 0 }, scale: 0.6 };

interface Figure {
  view: CharacterView;
  tag: Sprite | null;
}

/** Draws the characters that the server has sent, other than wanderers and the cart: each player in a colour and with a name. */
export function players(session: Session): Hooks {
  const { world, stage } = session;
  const plain = createMannequin({ color: PLAIN_SUIT });
  const suits = SUITS.map((color) => createMannequin({ color }));
  const figures = new Map<Character, Figure>();

  function add(character: Character): Figure {
    const { player, color } = getLabel(character);
    const own = typeof color === "string" ? createMannequin({ color }) : plain;
    const isPlayer = typeof player === "number";
    const view = createCharacterView(world, character, isPlayer ? suits[(player - 1) % suits.length] : own);
    const tag = isPlayer && character !== session.hero ? createTag(`Player ${player}`) : null;
    if (tag) view.object.add(tag);
    stage.scene.add(view.object);
    figures.set(character, { view, tag });
    return { view, tag };
  }

  function remove({ view, tag }: Figure): void {
    disposeCharacterView(view);
    tag?.material.map?.dispose();
    tag?.material.dispose();
    figures.delete(view.character);
  }

  return {
    frame(seconds) {
      for (const figure of figures.values()) if (figure.view.character.isRemoved) remove(figure);
      for (const character of world.characters) {
        const { isExtra, isCart } = getLabel(character);
        if (isExtra || isCart) continue;
        const { view } = figures.get(character) ?? add(character);
        updateCharacterView(view, seconds);
        view.object.scale.setScalar(character.settings.height / MANNEQUIN_HEIGHT);
        drawGear(view);
        view.object.visible = character !== session.hero || !session.controls.hidesCharacter;
      }
    },
  };
}

function createTag(text: string): Sprite {
  const tag = createSign({ text, position: TAG.position, isTitle: false });
  tag.scale.multiplyScalar(TAG.scale);
  return tag;
}
