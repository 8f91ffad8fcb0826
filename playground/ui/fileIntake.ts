/** Hands over the files that are dropped on the page, or chosen in the input. */
export function onFiles(input: HTMLInputElement, take: (files: File[]) => void): void {
  const showTarget = (isShown: boolean) => document.body.classList.toggle("dropping", isShown);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showTarget(false);
    if (event.dataTransfer?.files.length) take([...event.dataTransfer.files]);
  });
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    // Otherwise choosing the same file again would go unnoticed.
    input.value = "";
  });
}
