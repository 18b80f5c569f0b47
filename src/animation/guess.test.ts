import { expect, test } from "vitest";
import { guessMotionTable } from "./index.ts";

const named = (...names) => ({ clips: names.map((name) => ({ name, duration: 1 })) });

test.each([
  {
    ready: "Breathing Idle",
    walk: "Walking",
    run: "Running",
    walkBackward: "Walking Backwards",
    walkLeft: "Left Strafe Walking",
    runLeft: "Left Strafe",
    runRight: "Right Strafe",
    jump: "Jumping Up",
    fall: "Falling Idle",
    land: "Falling To Landing",
    hardLand: "Hard Landing",
    crouch: "Crouching Idle",
    crouchMove: "Crouched Walking",
    swim: "Treading Water",
    swimMove: "Swimming",
    climbMove: "Climbing Ladder",
    flyMove: "Flying",
  },
  { ready: "Armature|IDLE", walk: "Armature|walk.001", run: "CharacterArmature|RunForward", land: "JumpEnd" },
  {
    ready: "hero_idle_01",
    run: "hero_sprint",
    jump: "hero-jump",
    fall: "hero jump loop",
    mantle: "LedgeClimb",
    pullUp: "LedgeClimb",
  },
  {
    ready: "Idle",
    crouch: "Crouch Idle",
    jump: "Jump",
    hang: "Hanging Idle",
    shimmyLeft: "Left Shimmy",
    shimmyRight: "Braced Hang Shimmy Right",
    pullUp: "Braced Hang To Crouch",
    wallRun: "Wall Run",
    wallJump: "Jump From Wall",
    slide: "Running Slide",
    grapple: "Rope Swinging",
    glide: "Hang Gliding",
    run: "Running",
  },
  {
    run: "Jog_Loop",
    wallRunLeft: "WallRun_L_Loop",
    wallRunRight: "WallRun_R_Loop",
    slide: "Slide_Loop",
    zip: "Zipline",
    dash: "Dodge_Forward",
  },
  { wallRunLeft: "Wall Run Left", wallRunRight: "Wall Run Right", wallJump: "Wall Jump", hang: "Hanging Idle" },
  { wallRun: "WallRun", pullUp: "Braced Hang To Crouch" },
  { mantle: "SafetyVault", vault: "SafetyVault", hang: "ledge_grab", pullUp: "PullUp", dash: "AirDash" },
])("clips are cast by their names, among others that only look alike (%#)", (roles) => {
  const decoys = [
    "Falling Back Death",
    "Sitting Idle",
    "Run To Stop",
    "Walk Turn Left",
    "Jump Attack",
    "Drunken",
    "Island",
    "Wall Slide",
    "Sword_Dash",
    "Sword Swing",
    "Dodge_Left",
    "Slide_Start",
  ];
  const guessed = guessMotionTable(named(...decoys, ...Object.values(roles))).roles;
  expect(Object.fromEntries(Object.entries(guessed).filter(([, name]) => name))).toEqual(roles);
});

test("a role can be given another clip, or none", () => {
  const table = guessMotionTable(named("Idle", "Walk", "Run", "Dash"), { roles: { run: "Dash", walk: null } });
  expect(table.roles).toMatchObject({ run: "Dash", walk: null });
  expect(table.stances.relaxed.cycles).toMatchObject({ walk: { clip: "Dash" }, fall: { clip: "Idle" } });
});

test("strafes that measure nearly alike are timed alike, and others as they measure", () => {
  function guess(speed) {
    const left = { name: "Left Strafe", duration: 0.5, speed: 4 };
    const clips = [...named("Run").clips, left, { name: "Right Strafe", duration: 1, speed }];
    const { run } = guessMotionTable({ clips }).stances.relaxed.cycles;
    return [run.left.speed, run.right.speed];
  }
  expect(guess(2.125)).toEqual([4.125, 2.0625]);
  expect(guess(3)).toEqual([undefined, undefined]);
});

test("a name that does not exist is answered with those that do", () => {
  expect(() => guessMotionTable(named("Idle", "Run"), { roles: { run: "run" } })).toThrow(
    'no clip "run". Use one of: "Idle", "Run".',
  );
  expect(() => guessMotionTable(named("Idle"), { run: "Idle" })).toThrow("{ roles: { run:");
  expect(() => guessMotionTable(named("Idle"), { roles: { idle: "Idle" } })).toThrow(
    'no role "idle". Use one of: "ready"',
  );
});

test("names that say nothing give one warning, which lists them", () => {
  expect(guessMotionTable({ ...named("mixamo.com", "Take 001"), warnings: ["No feet."] }).warnings).toEqual([
    expect.stringContaining('"mixamo.com", "Take 001"'),
  ]);
});

test("a bare list, or a load that was not awaited, is named as the mistake", () => {
  for (const set of [[], Promise.resolve({ clips: [] })]) {
    expect(() => guessMotionTable(set as never)).toThrow(/expected \{ clips \}/);
  }
});
