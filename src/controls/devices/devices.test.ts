import { attachCharacter, createWorld, defineFeature, spawnCharacter } from "surefoot";
import { applyControls, createControls, createGamepad, createKeyboard } from "surefoot/controls";
import { crouch, dash, fly, grapple, slide, sprint } from "surefoot/features";
import { PerspectiveCamera } from "three";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

beforeEach(() => {
  vi.stubGlobal("window", new EventTarget());
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("HTMLElement", class {});
});
afterEach(() => vi.unstubAllGlobals());

/** Returns what runs a frame and gives the character's input. */
function connect(device, features = [crouch, sprint, fly]) {
  const world = createWorld();
  const character = spawnCharacter(world, { features });
  const controls = createControls(world, character, new PerspectiveCamera(), { devices: [device] });
  return () => {
    applyControls(controls, 1 / 60);
    return character.input;
  };
}

const send = (type, code, more) => window.dispatchEvent(Object.assign(new Event(type), { code }, more));

test("a key can press any button of the input, and loses its default job", () => {
  const read = connect(createKeyboard({ keys: { fly: ["KeyC"] } }));
  send("keydown", "KeyC");
  send("keyup", "KeyC");

  expect(read()).toMatchObject({ fly: true, crouch: false });
  expect(read()).toMatchObject({ fly: false });
});

test("Control makes shortcuts, unless the game uses it", () => {
  const [usual, crouching] = [{}, { crouch: ["ControlLeft"] }].map((keys) => connect(createKeyboard({ keys })));
  for (const code of ["ControlLeft", "ArrowUp"]) send("keydown", code, { ctrlKey: true });

  expect(usual()).toMatchObject({ crouch: false, move: { z: 0 } });
  expect(crouching()).toMatchObject({ crouch: true, move: { z: 1 } });
});

test("a pad can press any button, and one that is unplugged lets go", () => {
  const pads = [{ mapping: "standard", axes: [], buttons: [{ pressed: true }] }];
  vi.stubGlobal("navigator", { getGamepads: () => pads });
  const read = connect(createGamepad({ padButtons: { fly: 0 } }));

  expect(read()).toMatchObject({ fly: true, jump: false });
  pads.pop();
  expect(read()).toMatchObject({ fly: false });
});

test.each([
  ["the window loses the focus", () => send("blur")],
  ["the page is left", () => send("pagehide")],
  ["the tab is hidden", () => document.dispatchEvent(new Event("visibilitychange"))],
  ["Command goes down", () => send("keydown", "MetaLeft", { metaKey: true })],
  ["a context menu opens", () => send("contextmenu")],
  ["a drag of a link begins", () => send("dragstart")],
])("keys count as lifted when %s, and work again afterwards", (_, interrupt) => {
  const read = connect(createKeyboard());
  for (const code of ["KeyW", "Space"]) send("keydown", code);
  expect(read()).toMatchObject({ jump: true, move: { z: 1 } });

  interrupt();
  send("keydown", "KeyC");
  expect(read()).toMatchObject({ jump: false, crouch: true, move: { z: 0 } });
});

test("one key-up lifts both Shift keys", () => {
  const read = connect(createKeyboard());
  for (const code of ["ShiftLeft", "ShiftRight"]) send("keydown", code, { shiftKey: true });
  expect(read().sprint).toBe(true);

  send("keyup", "ShiftRight", { shiftKey: false });
  expect(read().sprint).toBe(false);
});

test("a move brings its key and its pad button, and the game's own come first", () => {
  const read = connect(createKeyboard({ keys: { fly: ["KeyF"], slide: ["KeyB"] } }), [dash, slide, grapple, fly]);
  for (const code of ["KeyX", "KeyF", "KeyV"]) send("keydown", code);
  expect(read()).toMatchObject({ dash: true, fly: true, grapple: false, slide: false });

  const buttons = Array.from({ length: 16 }, (_, place) => ({ pressed: place === 2 || place === 7 }));
  vi.stubGlobal("navigator", { getGamepads: () => [{ mapping: "standard", axes: [], buttons }] });
  const readPad = connect(createGamepad({ padButtons: { fly: 2 } }), [dash, grapple, fly]);
  expect(readPad()).toMatchObject({ dash: false, fly: true, grapple: true });
});

test("a mount's key reaches its driver, for as long as it drives", () => {
  const world = createWorld();
  const [rider, horse] = [[], [dash]].map((features) => spawnCharacter(world, { features }));
  const controls = createControls(world, rider, new PerspectiveCamera(), { devices: [createKeyboard()] });
  const press = (drives) => {
    attachCharacter(world, rider, horse, { drives });
    applyControls(controls, 0);
    send("keydown", "KeyX");
    applyControls(controls, 0);
    return rider.input.dash;
  };
  expect([press(true), press(false)]).toEqual([true, false]);
});

test("a game's own dash is neither bound nor written", () => {
  const read = connect(createKeyboard(), [defineFeature({ name: "dash", version: 1, input: { dash: false } })]);
  const input = read();
  expect(window.dispatchEvent(Object.assign(new Event("keydown", { cancelable: true }), { code: "KeyX" }))).toBe(true);
  expect(read().dash).toBe(false);
  input.dash = true;
  expect(read().dash).toBe(true);
});
