export { Character, type CharacterProps } from "./character.tsx";
export { Controls, type ControlsProps } from "./controls.tsx";
export { GravityField, type GravityFieldProps } from "./gravity-field.tsx";
export { Level, type LevelProps } from "./level.tsx";
export { useCharacterModel } from "./model.ts";
export { Platform, type PlatformProps } from "./platform.tsx";
export { Shape, type ShapeInstance, ShapeInstances, type ShapeInstancesProps, type ShapeProps } from "./shape.tsx";
export { CharacterView, type CharacterViewProps, useCharacter, useCharacterView } from "./view.tsx";
export { useBeforeTick, useCharacters, useWorld, useWorldEvent, World, type WorldProps } from "./world.tsx";
