/** A critically damped spring: the quickest way to a goal that neither jumps nor swings. */
export interface Spring {
  value: number;
  speed: number;
  goal: number;
  /** Radians per second. It closes half of a gap in 1.7 / frequency seconds. */
  frequency: number;
}

export function createSpring(frequency: number): Spring {
  // With `value` first it would share a hidden class with property descriptors, and each write would allocate.
  return { frequency, value: 0, speed: 0, goal: 0 };
}

/** Exact for any length of frame. */
export function advanceSpring(spring: Spring, { seconds }: { readonly seconds: number }): void {
  const { frequency, goal } = spring;
  const gap = spring.value - goal;
  if (Math.abs(gap) + Math.abs(spring.speed) < 1e-6) {
    settleSpring(spring);
    return;
  }
  const push = (spring.speed + gap * frequency) * seconds;
  const decay = Math.exp(-frequency * seconds);
  spring.value = goal + (gap + push) * decay;
  spring.speed = (spring.speed - push * frequency) * decay;
}

export function settleSpring(spring: Spring): void {
  spring.value = spring.goal;
  spring.speed = 0;
}
