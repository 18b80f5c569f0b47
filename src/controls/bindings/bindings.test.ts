import { readFileSync } from "node:fs";
import { createWorld, spawnCharacter } from "surefoot";
import * as c from "surefoot/controls";
import { crouch, dash, fly, grapple, sprint } from "surefoot/features";
import { PerspectiveCamera } from "three";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

const SAMPLE = JSON.parse(readFileSync(new URL("samples/bindings-1.json", import.meta.url), "utf8"));
const pad = { mapping: "standard", axes: [], buttons: [] };

beforeEach(() => {
  pad.buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
  vi.stubGlobal("window", new EventTarget());
  vi.stubGlobal("HTMLElement", class {});
  vi.stubGlobal("navigator", { getGamepads: () => [null, pad] });
});
afterEach(() => vi.unstubAllGlobals());

const send = (type, code, more) => window.dispatchEvent(Object.assign(new Event(type), { code }, more));

function createPlayer(keys = {}, features = [crouch, sprint, fly, dash, grapple]) {
  const world = createWorld();
  const devices = [c.createKeyboard({ keys }), c.createGamepad()];
  const controls = c.createControls(world, spawnCharacter(world, { features }), new PerspectiveCamera(), { devices });
  const read = () => {
    c.applyControls(controls, 1 / 60);
    return controls.character.input;
  };
  const listKeys = () => Object.fromEntries(c.listBindings(controls).map(({ name, keys }) => [name, keys]));
  return { controls, read, listKeys };
}

test.each([
  ["swap", ["KeyX"], ["Space"]],
  ["take", ["KeyX"], []],
  ["share", ["KeyX"], ["KeyX"]],
  ["keep", ["Space"], ["KeyX"]],
])("a clash is settled by %s", (clash, jump, dash) => {
  const { controls, listKeys } = createPlayer();
  expect(c.rebind(controls, "jump", { key: "KeyX" }, { clash })).toEqual(["dash"]);
  expect(listKeys()).toMatchObject({ jump, dash });
});

test("a change leaves alone an action that shares the other key, and a reset goes back to the game's own", () => {
  const shift = ["ShiftLeft", "ShiftRight"];
  const { controls, listKeys } = createPlayer({ sprint: shift, reel: shift });
  const before = listKeys();
  c.rebind(controls, "sprint", { key: "KeyP" });
  c.rebind(controls, "jump", { key: "KeyJ" }, { slot: 1 });
  expect(listKeys()).toEqual({ ...before, sprint: ["KeyP", "ShiftRight"], jump: ["Space", "KeyJ"] });
  c.resetBindings(controls);
  expect(listKeys()).toEqual(before);
});

test("what the player changes is saved as the sample is", () => {
  const { controls } = createPlayer();
  c.rebind(controls, "forward", { key: "KeyI" });
  c.rebind(controls, "jump", { key: "KeyC" });
  c.rebind(controls, "walk", { key: null });
  c.rebind(controls, "jump", { padButton: 2 });
  expect(c.saveBindings(controls)).toEqual(SAMPLE);
});

test("the sample opens, and its dash waits for a character that has one", () => {
  const { controls, read } = createPlayer({}, [crouch]);
  c.restoreBindings(controls, SAMPLE);
  for (const code of ["KeyI", "KeyZ", "Space"]) send("keydown", code);
  pad.buttons[0].pressed = true;
  expect(read()).toMatchObject({ move: { z: 1 }, crouch: true, jump: false });
  controls.character = spawnCharacter(controls.world, { features: [dash] });
  expect(read()).toMatchObject({ dash: true, jump: false });
});

test("another game's actions take no key from this one's", () => {
  const { controls, listKeys } = createPlayer();
  const before = listKeys();
  const keys = JSON.parse('{ "cast": ["KeyW"], "__proto__": ["Space"], "move": ["KeyA"], "back": ["KeyK"] }');
  c.restoreBindings(controls, { version: 1, keys, padButtons: {} });
  expect(listKeys()).toEqual({ ...before, back: ["KeyK"] });
});

test("a button that loses its key while held is let go of, and is then the game's to write", () => {
  const { controls, read } = createPlayer();
  c.rebind(controls, "fly", { key: "KeyP" });
  send("keydown", "KeyP");
  expect(read().fly).toBe(true);
  c.resetBindings(controls);
  expect(read().fly).toBe(false);
  controls.character.input.fly = true;
  expect(read().fly).toBe(true);
});

test.each([
  [JSON.stringify(SAMPLE), "JSON.parse"],
  [null, "what saveBindings returned"],
  [{ jump: ["KeyJ"] }, "version must be"],
  [{ ...SAMPLE, version: 2 }, "format 2, newer than 1"],
  [{ ...SAMPLE, keys: { jump: ["j"] } }, 'keys.jump[0] must be a code such as "KeyF" or "Space", got "j"'],
  [{ ...SAMPLE, padButtons: { jump: 1 } }, "padButtons.jump must be a list"],
  [{ ...SAMPLE, padButtons: { jump: [-1] } }, "standard gamepad layout"],
])("bad data is refused whole: %j", (saved, message) => {
  const { controls, listKeys } = createPlayer();
  const before = listKeys();
  expect(() => c.restoreBindings(controls, saved)).toThrow(message);
  expect(listKeys()).toEqual(before);
});

test("mistakes in rebinding are named", () => {
  const { controls } = createPlayer();
  expect(() => c.rebind(controls, "jmup", { key: "KeyJ" })).toThrow(/no button "jmup".*"jump"/);
  expect(() => c.rebind(controls, "jump", "KeyJ")).toThrow('{ key: "KeyF" }');
  expect(() => c.rebind(controls, "jump", { key: " " })).toThrow("code, not its key");
});

test("listening skips a pad button that is already down, and keeps the one that it hears from the game", async () => {
  const { controls, read } = createPlayer();
  pad.buttons[0].pressed = true;
  const heard = c.listenForBinding(controls);
  expect(read().jump).toBe(false);
  pad.buttons[0].pressed = false;
  pad.buttons[12].pressed = true;
  expect(c.rebind(controls, "jump", await heard)).toEqual(["forward"]);
  expect(read().jump).toBe(false);

  pad.buttons[12].pressed = false;
  read();
  pad.buttons[12].pressed = true;
  expect(read()).toMatchObject({ jump: true, move: { z: 0 } });
});

test.each([
  ["Escape", () => send("keydown", "Escape")],
  ["its signal", (_, stop) => stop.abort()],
  ["disposal", (controls) => c.disposeControls(controls)],
])("listening is ended by %s", async (_, end) => {
  const { controls } = createPlayer();
  const stop = new AbortController();
  const heard = c.listenForBinding(controls, { signal: stop.signal, device: "gamepad" });
  send("keydown", "KeyJ");
  end(controls, stop);
  expect(await heard).toBeNull();
  expect(controls.listener).toBeNull();
});
