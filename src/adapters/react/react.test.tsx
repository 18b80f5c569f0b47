import { useFrame } from "@react-three/fiber";
import { act, Component, createRef, Profiler, StrictMode, Suspense, use, useState } from "react";
import { configureCharacter, createWorld, removeCharacter, spawnCharacter } from "surefoot";
import { crouch, swim } from "surefoot/features";
import {
  Character,
  CharacterView,
  Controls,
  Level,
  Platform,
  useBeforeTick,
  useCharacter,
  useCharacterModel,
  useCharacters,
  useCharacterView,
  useWorldEvent,
  World,
} from "surefoot/react";
import { createMannequin, extractLevel } from "surefoot/three";
import { BoxGeometry, Mesh, PerspectiveCamera, Vector3 } from "three";
import { expect, onTestFinished, test, vi } from "vitest";
import { buildHumanoid } from "../../../testing/humanoids.ts";
import { mountTree } from "../../../testing/react.ts";

const mannequin = createMannequin();
const ORIGIN = [0, 0, 0];

function Floor({ y = 0, after, ...props }) {
  if (after) use(after);
  return (
    <mesh position={[0, y - 0.5, 0]} {...props}>
      <boxGeometry args={[40, 1, 40]} />
    </mesh>
  );
}

function Walk() {
  const character = useCharacter();
  useBeforeTick(() => {
    character.input.move.x = 1;
  });
  return null;
}

function defer() {
  let finish = () => {};
  const promise = new Promise((resolve) => {
    finish = resolve;
  });
  return { promise, finish: () => act(async () => finish()) };
}

/** Mounts under StrictMode, in a world that the test can see. */
async function mount(children, props = {}) {
  const world = createWorld();
  const wrap = (inner, more) => (
    <StrictMode>
      <World world={world} {...more}>
        {inner}
      </World>
    </StrictMode>
  );
  const { scene, store, run, render } = await mountTree(wrap(children, props));
  return { world, scene, store, run, update: (inner, more) => render(wrap(inner, more)) };
}

function Game({ level = <Floor />, levelKey, children, ...props }) {
  return (
    <>
      <Level key={levelKey}>{level}</Level>
      <Character model={mannequin} position={ORIGIN} {...props}>
        {children}
      </Character>
    </>
  );
}

test("StrictMode gives one character and one mesh, and unmounting takes both away", async () => {
  const ref = createRef();
  const { world, scene, run, update } = await mount(
    <Game ref={ref}>
      <Walk />
    </Game>,
  );
  await run(60);

  expect(world.characters).toEqual([ref.current]);
  expect([ref.current.id, ...Array.from(world.meshes.values(), (it) => it.ordinal)]).toEqual([1, 1]);
  expect(scene.getObjectByName("hips").getWorldPosition(new Vector3()).x).toBeCloseTo(ref.current.state.position.x, 0);
  expect(ref.current.state.position.x).toBeGreaterThan(4);

  await update(null);
  expect([world.characters.length, world.meshes.size, world.beforeTick.length]).toEqual([0, 0, 0]);
  expect(scene.getObjectByName("hips")).toBeUndefined();

  await update(<Game />);
  await run(5);
  expect(world.characters.map(({ state }) => state.support)).toEqual(["ground"]);
});

test.each([
  [
    "inside <Level>",
    (after) => (
      <Level>
        <Floor after={after} />
      </Level>
    ),
  ],
  [
    "in a boundary of its own within <Level>",
    (after) => (
      <Level>
        <Suspense>
          <Floor after={after} />
        </Suspense>
      </Level>
    ),
  ],
  [
    "above <Level>",
    (after) => (
      <Suspense>
        <Late after={after} />
      </Suspense>
    ),
  ],
  [
    "over a lower level that is ready",
    (after) => (
      <>
        <Level>
          <Floor y={-9} />
        </Level>
        <Level>
          <Floor after={after} />
        </Level>
      </>
    ),
  ],
])("a character does not fall while its level is suspended %s", async (_, level) => {
  const { promise, finish } = defer();
  const { world, run } = await mount(
    <>
      <Character position={ORIGIN} />
      {level(promise)}
    </>,
  );
  const [{ state }] = world.characters;

  await run(60);
  expect(state.hold).toBe("unplaced");
  await finish();
  await run(2);

  expect([state.support, state.position.y]).toEqual(["ground", expect.closeTo(0, 1)]);
});

function Late({ after }) {
  use(after);
  return (
    <Level>
      <Floor />
    </Level>
  );
}

test.each(["the same", "another"])("a character stands still while %s <Level> loads the next level", async (key) => {
  const { promise, finish } = defer();
  const { world, run, update } = await mount(<Game levelKey="the same" />);
  await run(5);

  await update(<Game levelKey={key} level={<Floor key="next" name="next" after={promise} />} />);
  await run(60);
  await finish();
  await run(5);

  expect(world.characters[0].state.position.y).toBeCloseTo(0, 1);
  expect([...world.meshes.values()].map(({ parts }) => parts[0].name)).toEqual(["next"]);
});

test("a character that Suspense hides for a while is the same one afterwards", async () => {
  const { promise, finish } = defer();
  const Other = ({ after }) => (after ? use(after) : null) ?? null;
  const tree = (after) => (
    <Suspense>
      <Game />
      <Other after={after} />
    </Suspense>
  );
  const { world, run, update } = await mount(tree());
  await run(5);
  const [hero] = world.characters;

  await update(tree(promise));
  await run(30);
  await finish();
  await run(5);

  expect(world.characters).toEqual([hero]);
  expect([hero.state.support, world.meshes.size]).toEqual(["ground", 1]);
});

test("frames cause no render, and renders rebuild nothing", async () => {
  const onRender = vi.fn();
  const devices = [{ read: (intent) => Object.assign(intent, { forward: 1, jump: true }), dispose() {} }];
  function Spinner() {
    const [mesh, setMesh] = useState();
    useFrame(() => mesh?.rotateY(0.1));
    return <Floor ref={setMesh} name="halo-nocol" y={9} />;
  }
  const tree = () => (
    <Profiler id="game" onRender={onRender}>
      <Game
        level={
          <>
            <Floor />
            <Spinner />
          </>
        }
      >
        <Controls devices={devices} />
      </Game>
      <Platform poseAt={(seconds, pose) => (pose.position.y = 20 + seconds)} surface={{ friction: 1 }}>
        <Floor />
      </Platform>
    </Profiler>
  );
  const { world, run, update } = await mount(tree());
  expect(onRender).toHaveBeenCalled();
  onRender.mockClear();

  await run(120);
  expect(onRender).not.toHaveBeenCalled();
  expect(world.characters[0].state.position.z).toBeGreaterThan(8);

  await update(tree());
  await run(2);
  expect(Array.from(world.meshes.values(), (it) => it.ordinal)).toEqual([1, 2]);
  expect(world.characters[0].id).toBe(1);
});

test("characters that the game spawns are drawn, can be steered, and outlive the tree", async () => {
  const devices = [{ read: (intent) => Object.assign(intent, { forward: 1 }) }];
  function Everyone() {
    return useCharacters().map((character) => (
      <CharacterView key={character.id} character={character} model={mannequin}>
        {character.id === 1 && <Controls devices={devices} />}
      </CharacterView>
    ));
  }
  const { world, scene, run, update } = await mount(<Everyone />);
  const countDrawn = () => scene.getObjectsByProperty("isSkinnedMesh", true).length;
  const [own, other] = [0, 3].map((x) =>
    spawnCharacter(world, { position: { x, y: 0, z: 0 }, features: [mannequin.motion] }),
  );
  for (let frame = 0; frame < 3; frame++) await run(1);
  expect([countDrawn(), own.input.move.z, other.input.move.z]).toEqual([2, 1, 0]);

  removeCharacter(world, other);
  await run(2);
  expect(countDrawn()).toBe(1);
  await update(null);
  expect(world.characters).toEqual([own]);
});

test("<Controls> takes a perspective with its own settings, unless they are props too", async () => {
  const [ref, devices] = [createRef(), []];
  const game = (props) => (
    <Game>
      <Controls ref={ref} devices={devices} {...props} />
    </Game>
  );
  const { run, update } = await mount(game({ perspective: "sideOn" }));
  await run(5);
  expect(ref.current).toMatchObject({ yaw: Math.PI, distance: 11 });
  await update(game({ distance: 20, perspective: "sideOn" }));
  await update(game({ distance: 20, perspective: "topDown" }));
  expect(ref.current).toMatchObject({ pitch: 1.15, distance: 20 });
  await update(game({}));
  expect(ref.current).toMatchObject({ perspective: "thirdPerson", pitch: 0.24, distance: 7 });
});

test("a change of one prop of <Controls> leaves the camera where the player turned it", async () => {
  const [ref, devices] = [createRef(), []];
  const tree = (props) => (
    <Game>
      <Controls ref={ref} devices={devices} {...props} />
    </Game>
  );
  const { run, update } = await mount(tree({ distance: 3 }));
  await run(3);
  ref.current.yaw = 2;
  await update(tree({ perspective: "firstPerson" }));
  await run(2);

  expect(ref.current).toMatchObject({ yaw: 2, distance: 7, perspective: "firstPerson" });
});

test.each(["camera", "keys", "features"])("the view keeps the player's turn and zoom across new %s", async (change) => {
  const [ref, devices] = [createRef(), []];
  const tree = (isAfter) => (
    <Game features={isAfter && change === "features" ? [crouch] : []}>
      <Controls ref={ref} devices={devices} keys={isAfter && change === "keys" ? { jump: ["KeyJ"] } : undefined} />
    </Game>
  );
  const { store, run, update } = await mount(tree(false));
  await run(3);
  Object.assign(ref.current, { yaw: 2, pitch: 0.7, distance: 3 });
  await run(3);
  const before = store.getState().camera.position.clone();

  if (change === "camera") await act(async () => store.setState({ camera: new PerspectiveCamera(40) }));
  await update(tree(true));
  await run(2);
  expect(store.getState().camera.position.distanceTo(before)).toBeLessThan(0.01);
});

test("a character with no floor is warned of once, and appears when it gets one", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const listWarnings = () => warn.mock.calls.flat().filter((text) => text.startsWith("<Character>"));
  const { promise, finish } = defer();
  const { world, run, update } = await mount(<Game level={<Floor key="high" y={9} after={promise} />} />);
  await run(200);
  expect(listWarnings()).toEqual([]);

  await finish();
  await run(200);
  expect(listWarnings()).toEqual([expect.stringMatching(/no floor under \(0, 0, 0\).*y = 9\.00.*waitForFloor/)]);

  await update(<Game />);
  await run(2);
  expect(world.characters[0].state.support).toBe("ground");
});

test.each([
  ["weighs nothing", { gravityScale: 0 }, "walk"],
  ["starts in water", { features: [swim], position: [0, -4, 0] }, "swim"],
])("a character that %s waits for no floor", async (_, props, mode) => {
  const { world, run } = await mount(
    <Level>
      <mesh name="Water" position-y={-12}>
        <boxGeometry args={[40, 20, 40]} />
      </mesh>
      <Character position={ORIGIN} {...props} />
    </Level>,
  );
  await run(120);
  expect(world.characters[0].state).toMatchObject({ hold: "free", mode });
});

test("a level is rebuilt when a render moves a mesh", async () => {
  const { world, run, update } = await mount(<Game />);
  await run(5);
  await update(<Game level={<Floor y={-2} />} />);
  await run(60);

  expect([world.characters[0].state.position.y, world.meshes.size]).toEqual([expect.closeTo(-2, 1), 1]);
});

test("a platform nested in a moved level is drawn where it collides, and carries its rider", async () => {
  const keyframes = [
    { time: 0, position: { x: 0, y: 0, z: 0 } },
    { time: 2, position: { x: 0, y: 4, z: 0 } },
  ];
  const { world, scene, run } = await mount(
    <Level position={[0, -9, 0]} scale={2}>
      <Floor />
      <Platform keyframes={keyframes}>
        <Floor name="lift" />
      </Platform>
      <Character position={ORIGIN} model={mannequin} />
    </Level>,
  );
  await run(60);

  expect(world.characters[0].state.position.y).toBeCloseTo(2, 1);
  expect(scene.getObjectByName("lift").getWorldPosition(new Vector3()).y).toBeCloseTo(1.5, 1);
  expect([...world.meshes.values()].map(({ parts }) => parts.length)).toEqual([1, 1]);
});

test("settings follow their props, and new features keep the place", async () => {
  const { world, run, update } = await mount(
    <Game speed={2}>
      <Walk />
    </Game>,
  );
  await run(60);
  configureCharacter(world, world.characters[0], { jumpSpeed: 3 });

  await update(
    <Game>
      <Walk />
    </Game>,
  );
  expect(world.characters[0].settings).toMatchObject({ speed: 5, jumpSpeed: 3 });

  await update(<Game features={[crouch]} crouchSpeed={1} />);
  await run(1);
  expect(world.characters).toMatchObject([
    { settings: { crouchSpeed: 1 }, state: { position: { x: expect.closeTo(2, 0) } } },
  ]);
});

test("with no position it starts on the level's spawn, events arrive once, and pausing stops the clock", async () => {
  const data = extractLevel(new Mesh(new BoxGeometry(9, 1, 9).translate(20, 4.5, 0)));
  const onJump = vi.fn();
  const Listener = () => useWorldEvent("jump", onJump) ?? null;
  const tree = (
    <>
      <Level data={data} />
      <Character />
      <Listener />
    </>
  );
  const { world, run, update } = await mount(tree);
  await run(2);
  expect(world.characters[0].state.position.y).toBeCloseTo(5, 1);

  world.characters[0].input.jump = true;
  await run(1);
  await update(tree, { paused: true });
  await run(30);

  expect(onJump).toHaveBeenCalledOnce();
  expect(world.tick).toBe(3);
});

test("a level given as data hides the meshes that it says are not drawn", async () => {
  const data = { ...extractLevel(new Mesh(new BoxGeometry())), hidden: ["hull"] };
  const { world, scene, run } = await mount(
    <Level data={data}>
      <Floor name="hull" />
      <Floor name="lawn" />
    </Level>,
  );
  await run(1);

  expect(["hull", "lawn"].map((name) => scene.getObjectByName(name).layers.isEnabled(0))).toEqual([false, true]);
  expect(world.meshes.size).toBe(1);
});

test("a loaded file is a model, whose options are props, and it plays the character's motion if that has one", async () => {
  const [avatar, lender] = [buildHumanoid(), { scene: mannequin.scene, animations: [mannequin.animations[1]] }];
  const views = [];
  function Spy({ index }) {
    views[index] = useCharacterView();
    return null;
  }
  const draw = () => (
    <World>
      <Character model={avatar} clips={{ Stroll: lender }} roles={{ walk: "Stroll" }} bones={{ head: null }}>
        <Spy index={0} />
      </Character>
      <Character model={avatar} features={[mannequin.motion]}>
        <Spy index={1} />
      </Character>
    </World>
  );
  const { render } = await mountTree(draw());
  const [first, second] = views;
  await render(draw());

  expect([first.model.roles.walk, first.model.bones.head]).toEqual(["Stroll", undefined]);
  expect(second.model.motion).toBe(mannequin.motion);
  expect(views[0]).toBe(first);
});

test("the mannequin stands in for a file that is loading, and the character plays on", async () => {
  const ref = createRef();
  let view = null;
  function Spy() {
    view = useCharacterView();
    return null;
  }
  const draw = (avatar) => (
    <World>
      <Level>
        <Floor />
      </Level>
      <Character ref={ref} model={avatar ?? { scene: mannequin.scene }} features={[mannequin.motion]}>
        <Spy />
      </Character>
    </World>
  );
  const { render, run } = await mountTree(draw(null));
  const [hero, avatar] = [ref.current, buildHumanoid()];
  hero.input.move.z = 1;
  await run(30);
  const standIn = view;
  await render(draw(null));
  expect(view).toBe(standIn);
  await render(draw(avatar));
  await run(2);

  expect(ref.current).toBe(hero);
  expect([view.model.bones.hips, view.pose.clip.name]).toEqual([avatar.bones.hips.name, "run"]);
});

test("a model is made anew when a file's clips or a lent file's bones change, and not otherwise", () => {
  const { scene, animations } = createMannequin();
  const [idle, walk] = animations;
  const make = (clip, bones) =>
    useCharacterModel(
      { scene, animations: [clip.clone()] },
      { builtInClips: false, clips: [{ scene, animations: [idle, walk], bones }] },
    );
  const first = make(idle, {});

  expect([make(idle, {}), make(walk, {}), make(idle, { head: null })].map((it) => it === first)).toEqual([
    true,
    false,
    false,
  ]);
});

test("a view's options are props, and one that changes leaves the view and its other settings alone", async () => {
  const seen = [];
  function Spy() {
    seen[0] = useCharacterView();
    return null;
  }
  const draw = (props) => (
    <World>
      <Character model={mannequin} holds={false} rungSpacing={0.25} lean={false} {...props}>
        <Spy />
      </Character>
    </World>
  );
  const { render } = await mountTree(draw({ feet: false }));
  const [view] = seen;
  expect(view).toMatchObject({ feet: false, holds: false, rungSpacing: 0.25, lean: false, lookAt: null });
  view.fadeTime = 1;

  await render(draw({ lookAt: "aim" }));

  expect(seen[0]).toBe(view);
  expect(view).toMatchObject({ feet: true, lookAt: "aim", fadeTime: 1 });
});

test("components that ask for one file share one model", async () => {
  const models = new Set();
  function Npc({ x }) {
    const model = useCharacterModel(mannequin, { height: 1.2, roles: { run: "walk" } });
    models.add(model);
    return <Character model={model} position={[x, 0, 0]} />;
  }
  const { world, run } = await mount(
    <>
      <Game />
      <Npc x={2} />
      <Npc x={4} />
    </>,
  );
  await run(2);

  expect([models.size, world.characters.length]).toEqual([1, 3]);
});

test.each([
  [
    <Platform key="a">
      <Floor />
    </Platform>,
    /poseAt.*or keyframes/,
  ],
  [<Character key="b" radius={-1} />, /radius/],
  [<Character key="c" position={[0, 1]} />, /<Character>: position/],
  [<Controls key="d" />, /inside <Character>/],
])("mistake %# reaches an error boundary", async (element, message) => {
  const quiet = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => quiet.mockRestore());
  let caught = null;
  class Boundary extends Component {
    state = { hasFailed: false };
    static getDerivedStateFromError(error) {
      caught = error;
      return { hasFailed: true };
    }
    render() {
      return this.state.hasFailed ? null : this.props.children;
    }
  }
  const { run } = await mount(<Boundary>{element}</Boundary>);
  await run(2);

  expect(caught.message).toMatch(message);
});
