// A setup module whose feature has a button and no mode.
import { defineFeature, type Feature } from "surefoot";

const jetpack = defineFeature({
  name: "jetpack",
  version: 1,
  input: { thrust: false },
  state: { fuel: 1.2 },
  steer({ character, seconds }, own): void {
    const { input, state } = character;
    if (state.support === "ground") own.fuel = 1.2;
    else if (input.thrust && own.fuel > 0) {
      own.fuel -= seconds;
      state.velocity.y += 30 * seconds;
    }
  },
});

export const features: Feature[] = [jetpack];
