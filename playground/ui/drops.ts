/** Makes the whole page a target for dropped files. */
export function acceptDrops(open: (files: File[]) => void): void {
  const { classList } = document.body;
  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  window.addEventListener("dragleave", () => classList.remove("dropping"));
  window.addEventListener("drop", (event) => {
    event.preventDefault();
    classList.remove("dropping");
    open([...(event.dataTransfer?.files ?? [])]);
  });
}
