import { type CharacterSettings, configureCharacter, DEFAULT_SETTINGS } from "surefoot";
import { getLive, type Hooks, type Scene, type Session } from "../session.ts";
import { element } from "../ui/dom.ts";
import { showNotice } from "../ui/notice.ts";
import { addButtons, addSection, addSlider } from "../ui/widgets.ts";

const GROUPS = {
  Body: [
    { key: "radius", label: "Radius", min: 0.1, max: 0.8, step: 0.01, unit: "m" },
    { key: "height", label: "Height", min: 0.5, max: 3, step: 0.05, unit: "m" },
  ],
  Jumping: [
    { key: "jumpSpeed", label: "Jump speed", min: 0, max: 20, step: 0.5, unit: "m/s" },
    { key: "jumpCut", label: "Cut on release", min: 0, max: 1, step: 0.05 },
    { key: "gravityScale", label: "Gravity", min: 0.1, max: 3, step: 0.05, unit: "×" },
    { key: "airAcceleration", label: "Air control", min: 0, max: 100, step: 1, unit: "m/s²" },
    { key: "coyoteTime", label: "Coyote time", min: 0, max: 0.5, step: 0.01, unit: "s" },
    { key: "jumpBufferTime", label: "Jump buffer", min: 0, max: 0.5, step: 0.01, unit: "s" },
  ],
  Movement: [
    { key: "speed", label: "Speed", min: 0.5, max: 20, step: 0.5, unit: "m/s" },
    { key: "acceleration", label: "Acceleration", min: 2, max: 150, step: 1, unit: "m/s²" },
    { key: "turnSpeed", label: "Turn speed", min: 1, max: 30, step: 1, unit: "rad/s" },
    { key: "stepHeight", label: "Step height", min: 0, max: 0.8, step: 0.01, unit: "m" },
    { key: "maxSlopeDegrees", label: "Steepest slope", min: 5, max: 80, step: 1, unit: "°" },
  ],
} as const;

const KEYS = Object.values(GROUPS).flatMap((sliders) => sliders.map(({ key }) => key));

/** Sliders for the hero's settings, and the code that would give them. */
export function tuning(session: Session): Hooks {
  const section = addSection("Character", { open: true });
  const code = element("pre", { hidden: true });
  const refreshers = [
    ...addSliders(session, section, "Movement"),
    ...addSliders(session, addSection("Jumping"), "Jumping"),
    ...addSliders(session, addSection("Body"), "Body"),
  ];

  async function copy(): Promise<void> {
    // Shown as well, for a browser that refuses the clipboard.
    code.textContent = writeAsCode(getLive(session));
    code.hidden = false;
    try {
      await navigator.clipboard.writeText(code.textContent);
      showNotice("Copied the settings as code.");
    } catch {
      showNotice("The browser does not let this page copy. Select the code in the panel, and copy that.");
    }
  }

  function reset(): void {
    const defaults = Object.fromEntries(KEYS.map((key) => [key, DEFAULT_SETTINGS[key]]));
    configure(session, defaults);
    for (const refresh of refreshers) refresh();
    code.hidden = true;
  }

  addButtons(section, [
    ["Copy as code", copy],
    ["Reset", reset],
  ]);
  section.append(code);
  return {
    frame() {
      const text = code.hidden ? code.textContent : writeAsCode(getLive(session));
      if (code.textContent !== text) code.textContent = text;
    },
  };
}

function configure(session: Session, settings: Partial<CharacterSettings>): void {
  const { world, hero } = getLive(session);
  configureCharacter(world, hero, settings);
}

function addSliders(session: Session, section: HTMLElement, group: keyof typeof GROUPS): (() => void)[] {
  return GROUPS[group].map(({ key, ...range }) =>
    addSlider(section, {
      ...range,
      get: () => getLive(session).hero.settings[key],
      set: (value) => configure(session, { [key]: value }),
    }),
  );
}

/** A `spawnCharacter` call with the settings that differ from the defaults. */
function writeAsCode({ hero: { settings }, level }: Scene): string {
  const { position } = level.spawns[0];
  const [x, y, z] = [position.x, position.y, position.z].map((metres) => Number(metres.toFixed(3)));
  return [
    "const hero = spawnCharacter(world, {",
    `  position: { x: ${x}, y: ${y}, z: ${z} },`,
    ...KEYS.filter((key) => settings[key] !== DEFAULT_SETTINGS[key]).map((key) => `  ${key}: ${settings[key]},`),
    "});",
  ].join("\n");
}
