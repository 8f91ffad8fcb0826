async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    // A folder is read in batches, until an empty one.
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}

async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

/** Hands over the files that are dropped on the page, those in folders too, or chosen in the input. */
export function onFiles(input: HTMLInputElement, take: (files: File[]) => void): void {
  const showTarget = (isShown: boolean) => document.body.classList.toggle("dropping", isShown);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    showTarget(true);
  });
  addEventListener("dragleave", () => showTarget(false));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    showTarget(false);
    const files = await droppedFiles(event.dataTransfer!);
    if (files.length > 0) take(files);
  });
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    // Otherwise choosing the same file again would go unnoticed.
    input.value = "";
  });
}
