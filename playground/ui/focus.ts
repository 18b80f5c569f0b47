// A control that keeps the focus takes the keys, so it hands them back once it has been used.

/** Whether the pointer, and not a key, was used last. Keyboard users keep their place among the controls. */
let isPointing = false;

function release(target: EventTarget | null): void {
  if (target instanceof HTMLElement && target.closest("#panel, .card")) target.blur();
}

function notePointer(): void {
  isPointing = true;
}

function onKey({ key, target }: KeyboardEvent): void {
  isPointing = false;
  const isEntered = key === "Enter" && target instanceof Element && target.matches("[type=number], [type=text]");
  if (isEntered || key === "Escape") release(target);
}

/** After a click, Space should jump and not press the button again. A field or a list is still in use. */
function onClick({ detail: clicks }: MouseEvent): void {
  const focused = document.activeElement;
  if (clicks > 0 && !focused?.matches("[type=number], [type=text], select")) release(focused);
}

function onChange({ target }: Event): void {
  if (isPointing) release(target);
}

/** Calling it again changes nothing. */
export function returnKeysToGame(): void {
  document.addEventListener("pointerdown", notePointer);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  document.addEventListener("change", onChange);
}
