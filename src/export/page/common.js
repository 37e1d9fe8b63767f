// The run's data, and what all parts of the page share. Text from the run only ever becomes text
// nodes or canvas text, never markup.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

function scaled(value, step, units) {
  let unit = 0;
  for (; value >= 999.5 && unit < units.length - 1; unit++) value /= step;
  return `${value >= 100 ? Math.round(value) : Number(value.toPrecision(3))} ${units[unit]}`;
}

const showNanoseconds = (time) => scaled(time, 1000, ["ns", "µs", "ms", "s"]);
const showSeconds = (time) => showNanoseconds(time * 1e9);
const showBytes = (size) => scaled(size, 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB"]);
const showCount = (count) => count.toLocaleString("en-US");
const counted = (count, noun) => `${showCount(count)} ${noun}${count === 1 ? "" : "s"}`;

function showRanks(ranks) {
  const ranges = [];
  for (const rank of ranks) {
    const last = ranges[ranges.length - 1];
    if (last && last[1] === rank - 1) last[1] = rank;
    else ranges.push([rank, rank]);
  }
  const list = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`));
  return `${ranks.length === 1 ? "rank" : "ranks"} ${list.join(",")}`;
}

// Sizes a canvas in CSS pixels, sharp on dense screens, and returns its cleared context.
function prepareCanvas(canvas, width, height) {
  const density = window.devicePixelRatio || 1;
  canvas.width = Math.round(width * density);
  canvas.height = Math.round(height * density);
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  const context = canvas.getContext("2d");
  context.scale(density, density);
  context.font = `11.5px ${getComputedStyle(document.body).fontFamily}`;
  context.textBaseline = "middle";
  return context;
}

function drawNowAndOnChange(draw) {
  window.addEventListener("resize", draw);
  window.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  draw();
}

// Shows the lines that `describe(x, y)` returns beside the pointer.
function attachTip(canvas, describe) {
  const tip = byId("tip");
  canvas.addEventListener("pointerleave", () => (tip.hidden = true));
  canvas.addEventListener("pointermove", (event) => {
    const lines = event.buttons ? null : describe(event.offsetX, event.offsetY);
    tip.hidden = !lines;
    if (!lines) return;
    tip.replaceChildren(...lines.filter(Boolean).map((line) => element("div", "", line)));
    tip.style.left = "0";
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    const fitsBelow = event.clientY + tip.offsetHeight + 24 < window.innerHeight;
    tip.style.left = `${Math.min(event.clientX + 14, room)}px`;
    tip.style.top = `${event.clientY + (fitsBelow ? 16 : -tip.offsetHeight - 8)}px`;
  });
}
