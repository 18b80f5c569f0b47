const FIELDS = "textarea, select, input[type=text], input[type=number]";

/** Calls back when the key with a `KeyboardEvent.code` goes down, unless that is typing or a shortcut. */
export function onKey(code: string, callback: () => void): void {
  window.addEventListener("keydown", (event) => {
    const { target, repeat, ctrlKey, metaKey, altKey } = event;
    const isTyping = target instanceof Element && target.matches(FIELDS);
    if (event.code === code && !(repeat || ctrlKey || metaKey || altKey || isTyping)) callback();
  });
}
