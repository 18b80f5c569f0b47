export { Character, type CharacterProps, useCharacter, useCharacterModel, useCharacterView } from "./character.tsx";
export { Controls, type ControlsProps } from "./controls.tsx";
export { Level, type LevelProps } from "./level.tsx";
export { Platform, type PlatformProps } from "./platform.tsx";
export { useBeforeTick, useWorld, useWorldEvent, World, type WorldProps } from "./world.tsx";
