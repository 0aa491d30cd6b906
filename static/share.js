// Shares a result as a picture and a line of text. Plain http has no share sheet, so there the picture is
// downloaded and the line is copied.

/** @typedef {{ name: string, figure: string, note?: string, gold: boolean, initial: string, colour: number }} PictureRow */
/** @typedef {{ about: string, title: string, line: string, text: string, rows: PictureRow[] }} Picture */

// An app on an iPhone's Home Screen has no downloads: a link to a file saves nothing, or opens it with no way back.
export const isHomeScreenApp = () => Reflect.get(navigator, "standalone") === true;
const [WIDTH, MARGIN, HEAD, ROW, FOOT] = [1080, 64, 400, 132, 96];
const [SANS, SERIF] = ["system-ui, Roboto, sans-serif", 'Georgia, "Liberation Serif", serif'];

/** Reads a player's colour from the style sheet. @param {number} colour */
function playersColour(colour) {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.className = `p${colour}`;
  const value = getComputedStyle(probe).getPropertyValue("--badge");
  probe.remove();
  return value;
}

/** @param {Picture} picture */
function draw({ about, title, line, rows }) {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [WIDTH, HEAD + ROW * rows.length + FOOT];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {(colour: string, y: number, height: number) => void} */
  const band = (colour, y, height) => Object.assign(pen, { fillStyle: colour }).fillRect(0, y, WIDTH, height);
  /** @type {(text: string, at: [number, number], size: number, style: string, colour: string, align?: string, room?: number) => void} */
  const write = (text, [x, y], size, style, colour, align = "center", room = WIDTH - 2 * MARGIN) => {
    pen.font = style.replace("#", `${size}px`);
    pen.font = style.replace("#", `${Math.min(size, (size * room) / pen.measureText(text).width)}px`);
    Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" }).fillText(text, x, y);
  };
  band("#fbf7ee", 0, canvas.height);
  band("#14463a", 0, HEAD);
  write(about, [WIDTH / 2, 80], 40, `# ${SANS}`, "#cfe5dc");
  write(title, [WIDTH / 2, line ? 200 : 230], 96, `bold # ${SERIF}`, "#fff");
  write(line, [WIDTH / 2, 310], 46, `# ${SANS}`, "#f2c14e");
  rows.forEach(({ name, figure, note = "", gold, initial, colour }, place) => {
    const [top, middle] = [HEAD + ROW * place, HEAD + ROW * (place + 0.5)];
    if (gold) band("#fdf1c9", top, ROW);
    band("#e0d8c6", top + ROW - 2, 2);
    pen.fillStyle = playersColour(colour);
    pen.beginPath();
    pen.arc(MARGIN + 42, middle, 42, 0, 2 * Math.PI);
    pen.fill();
    write(initial, [MARGIN + 42, middle + 2], 38, `bold # ${SANS}`, "#fff", "center", 66);
    write(name, [MARGIN + 112, note ? middle - 20 : middle], 56, `bold # ${SANS}`, "#1e2421", "left", 560);
    write(note, [MARGIN + 112, middle + 34], 36, `# ${SANS}`, "#575e59", "left", 560);
    write(figure, [WIDTH - MARGIN, middle], 76, `bold # ${SANS}`, "#1e2421", "right", 260);
  });
  write("Rummy scorekeeper", [WIDTH / 2, canvas.height - FOOT / 2], 32, `# ${SANS}`, "#575e59");
  return canvas.toDataURL("image/png");
}

/** Copies text by selecting it, since plain http has no clipboard API. @param {string} text */
function copy(text) {
  const [field, focused] = [document.createElement("textarea"), document.activeElement];
  Object.assign(field, { value: text, readOnly: true, className: "unseen" });
  document.body.appendChild(field).select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}

/** Shows a message until the next tap. @param {string} words @param {[label: string, act: () => void]} [choice] */
export function say(words, choice) {
  document.querySelector(".toast")?.remove();
  const toast = document.body.appendChild(document.createElement("p"));
  toast.className = "note toast";
  toast.setAttribute("role", "status");
  const button = Object.assign(document.createElement("button"), { className: "b go", textContent: choice?.[0] });
  button.addEventListener("click", () => {
    toast.remove();
    choice?.[1]();
  });
  // Filled a moment later, or a screen reader would miss it.
  setTimeout(() => toast.append(words, choice ? button : ""), 50);
  addEventListener("pointerdown", ({ target }) => target === button || toast.remove(), { once: true });
}

/** @param {File} file */
export function download(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

/** @param {string} text */
function copyAndSay(text) {
  say(copy(text) ? "Copied. Paste it into a message." : "This browser won’t copy it.");
}

/** Shares the picture within the tap: an iPhone refuses if anything is awaited first. @param {Picture} picture */
function share(picture) {
  const url = draw(picture);
  const bytes = Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0));
  const file = new File([bytes], "rummy.png", { type: "image/png" });
  const save = () => {
    if (isHomeScreenApp()) return copyAndSay(picture.text);
    download(file);
    const copied = copy(picture.text) ? " The result is copied too: paste it into a message." : "";
    say(`The picture is in your downloads.${copied}`);
  };
  if (!navigator.canShare?.({ files: [file] })) return save();
  navigator.share({ files: [file], text: picture.text }).catch((error) => error.name === "AbortError" || save());
}

addEventListener(
  "click",
  (event) => {
    const control = /** @type {Element} */ (event.target).closest("[data-share], [data-copy]");
    if (!(control instanceof HTMLElement)) return;
    event.preventDefault();
    const { share: picture, copy: text = "" } = control.dataset;
    if (picture) share(JSON.parse(picture));
    else copyAndSay(text);
  },
  true,
);
for (const button of document.querySelectorAll("[data-copy]")) button.removeAttribute("hidden");
