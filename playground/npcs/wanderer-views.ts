// Draws wanderers as one instanced mannequin, each with a tint of its own.
import type { Character, World } from "surefoot";
import {
  type CharacterViews,
  createCharacterViews,
  createMannequin,
  setCharacterTint,
  updateCharacterViews,
} from "surefoot/three";
import type { Camera } from "three";

export interface WandererViews {
  readonly views: CharacterViews;
  update(seconds: number): void;
}

const SUIT = "#c9a27e";
const TINTS = ["#ffffff", "#ffb3a1", "#ffe08a", "#a9e5a0", "#9fd3ff", "#d8b4ff", "#b9b9b9"];

export function createWandererViews(
  world: World,
  camera: Camera,
  isWanderer: (character: Character) => boolean,
): WandererViews {
  const model = createMannequin({ color: SUIT });
  const newcomers: Character[] = [];
  function findModel(character: Character): typeof model | null {
    if (!isWanderer(character)) return null;
    newcomers.push(character);
    return model;
  }
  const views = createCharacterViews(world, findModel, { camera });

  return {
    views,
    update(seconds) {
      updateCharacterViews(views, seconds);
      for (const character of newcomers.splice(0))
        setCharacterTint(views, character, TINTS[character.id % TINTS.length]);
    },
  };
}
