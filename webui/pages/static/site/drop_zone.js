// A form cannot send a folder, so its files are joined into one, and sent with a listing.

const zone = document.querySelector(".drop-zone");

const asPattern = (glob) => new RegExp(`^${glob.replaceAll(".", "\\.").replaceAll("*", ".*")}$`, "i");
const ask = (method) => new Promise((resolve, reject) => method(resolve, reject));

async function* childrenOf(folder) {
  const reader = folder.createReader();
  // It gives a hundred at a time.
  for (let some; (some = await ask(reader.readEntries.bind(reader))).length; ) yield* some;
}

if (zone) {
  const rules = JSON.parse(document.getElementById("drop-zone-rules").textContent);
  const ignored = rules.ignored.map(asPattern);
  const isClutter = (name) => ignored.some((pattern) => pattern.test(name));
  const [fileInput, folderInput] = zone.querySelectorAll("[type=file]");
  const { listing, name: nameInput } = fileInput.form.elements;
  const output = zone.querySelector("output");
  let suggestedName = "";

  async function* filesUnder(entry) {
    if (isClutter(entry.name)) return;
    if (entry.isFile) yield [entry.fullPath.slice(1), await ask(entry.file.bind(entry))];
    else for await (const child of childrenOf(entry)) yield* filesUnder(child);
  }

  function withoutEnvironments(parts) {
    const marks = parts.map(([path]) => path).filter((path) => path.endsWith("/pyvenv.cfg"));
    const folders = marks.map((path) => path.slice(0, -"pyvenv.cfg".length));
    return parts.filter(([path]) => !folders.some((folder) => path.startsWith(folder)));
  }

  function refuse(reason) {
    fileInput.value = listing.value = "";
    zone.classList.add("refused");
    output.value = reason;
  }

  function hold(file, name, parts) {
    if (file.size > rules.megabytes * 1e6) return refuse(zone.dataset.tooLarge);
    const held = new DataTransfer();
    held.items.add(file);
    fileInput.files = held.files;
    listing.value = parts ? JSON.stringify(parts.map(([path, part]) => [path, part.size])) : "";
    zone.classList.remove("refused");
    output.value = parts ? `${name} · ${zone.dataset.files} ${parts.length}` : name;
    if (nameInput && nameInput.value === suggestedName) {
      nameInput.value = suggestedName = name.replace(/\.(py|zip)$/i, "").replace(/ ?\(\d+\)$/, "").replace(/^bot$/i, "");
    }
  }

  function holdAll(found) {
    const parts = withoutEnvironments(found);
    if (!parts.length) return refuse(zone.dataset.unreadable);
    const [path, first] = parts[0];
    if (parts.length === 1 && !path.includes("/")) return hold(first, path);
    const joined = new File(parts.map(([, file]) => file), "folder");
    const top = path.split("/")[0];
    hold(joined, parts.every(([each]) => each.startsWith(`${top}/`)) ? top : "bot", parts);
  }

  folderInput.parentElement.hidden = false;
  fileInput.addEventListener("change", () => {
    const [file] = fileInput.files;
    if (file) hold(file, file.name);
    else output.value = listing.value = "";
  });
  folderInput.addEventListener("change", () => {
    const parts = [...folderInput.files].map((file) => [file.webkitRelativePath, file]);
    folderInput.value = "";
    holdAll(parts.filter(([path]) => !path.split("/").some(isClutter)));
  });

  // A drop that misses the zone would make the browser leave the page, so all of it is the target.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("hovered");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("hovered"));
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    zone.classList.remove("hovered");
    zone.closest("details")?.setAttribute("open", "");
    const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
    const parts = [];
    try {
      for (const entry of entries) for await (const part of filesUnder(entry)) parts.push(part);
    } catch {
      return refuse(zone.dataset.unreadable);
    }
    holdAll(parts);
  });
}
