// The timeline: a row for each thread of each rank, with nested calls in a lane under their callers.

const KINDS = {
  send: "send", receive: "receive", wait: "wait or test", collective: "collective",
  other: "other MPI", fabric: "libfabric", failed: "failed or unfinished",
};
const GUTTER = 104, CALL_HEIGHT = 24, NESTED_HEIGHT = 14, ROW_GAP = 14, MOST_ARROWS = 400;

class Timeline {
  constructor({ duration, functions, sites, rows, arrows }) {
    Object.assign(this, { duration: Math.max(duration, 1), functions, sites, arrows });
    this.height = 0;
    this.rows = rows.map((row) => this.placeRow(row, rows.length > 24 ? 0.55 : 1));
    this.from = 0;
    this.to = this.duration;
    this.scroller = byId("rows");
    byId("rows-extent").style.height = `${this.height}px`;
  }

  placeRow({ label, lanes }, scale) {
    const top = this.height;
    let y = top + (ROW_GAP * scale) / 2;
    const placed = lanes.map((spans, depth) => {
      const height = depth && !spans.length ? 0 : (depth ? NESTED_HEIGHT : CALL_HEIGHT) * scale;
      y += height;
      return { y: y - height, height, spans: spans.map((span) => this.readSpan(span)) };
    });
    this.height = y + (ROW_GAP * scale) / 2;
    return { label, top, bottom: this.height, lanes: placed };
  }

  readSpan([start, length, called, from, calls, busy, bytes, state, args]) {
    const [name, kind] = this.functions[called] ?? ["?", "other"];
    const site = this.sites[from] ?? "?";
    const failed = state === "failed" || state === "unfinished";
    return { start, length, name, kind: failed ? "failed" : kind, site, calls, busy, bytes, state, args };
  }

  x(time) {
    return GUTTER + ((time - this.from) / (this.to - this.from)) * (this.width - GUTTER);
  }

  time(x) {
    return this.from + ((x - GUTTER) / (this.width - GUTTER)) * (this.to - this.from);
  }

  show(from, to) {
    const length = Math.min(Math.max(to - from, 100), this.duration);
    this.from = Math.min(Math.max(from, 0), this.duration - length);
    this.to = this.from + length;
    this.draw();
  }

  zoom(factor, around = (this.from + this.to) / 2) {
    factor = Math.min(factor, (this.to - this.from) / 100);
    this.show(around - (around - this.from) / factor, around + (this.to - around) / factor);
  }

  pan(share) {
    const shift = share * (this.to - this.from);
    this.show(this.from + shift, this.to + shift);
  }

  drawAxis() {
    const context = prepareCanvas(byId("axis"), this.width, 22);
    const rough = ((this.to - this.from) * 110) / (this.width - GUTTER);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = [1, 2, 5, 10].map((m) => m * power).find((candidate) => candidate >= rough);
    const [size, unit] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"], [1, "ns"]].find(([s]) => this.to >= s);
    const digits = Math.max(0, Math.ceil(Math.log10(size / step) - 1e-9));
    context.fillStyle = colour("faint");
    for (let time = Math.ceil(this.from / step) * step; time < this.to; time += step) {
      const label = `${(time / size).toFixed(digits)} ${unit}`, x = Math.round(this.x(time));
      context.fillRect(x, 6, 1, 16);
      if (x + context.measureText(label).width + 4 < this.width) context.fillText(label, x + 4, 11);
    }
  }

  drawLane(context, { y, height, spans }, palette) {
    for (const span of spans) {
      if (span.start > this.to) break;
      if (span.start + span.length < this.from) continue;
      const left = Math.max(this.x(span.start), GUTTER);
      const width = Math.min(this.x(span.start + span.length), this.width) - left;
      // What is merged or thinner than a pixel is as pale as its share of the time.
      const share = (span.busy / Math.max(span.length, 1)) * Math.min(width, 1);
      const failed = span.kind === "failed";
      context.globalAlpha = failed ? 1 : Math.min(1, Math.max(share, 0.3));
      context.fillStyle = palette[span.kind];
      if (failed && width < 4) context.fillRect(Math.min(left, this.width - 4), y, 4, height - 1);
      else context.fillRect(left, y, Math.max(width - (width > 4), 1), height - 1);
      if (width > 40 && height > 12) this.drawCaption(context, span, left, y + height / 2, width);
    }
    context.globalAlpha = 1;
  }

  drawCaption(context, span, left, y, width) {
    const name = span.state === "merged" ? `${span.name} and others` : span.name;
    const site = span.state === "merged" ? "" : `  ${span.site}`;
    const full = name + site + (span.state === "unfinished" ? "  (never returned)" : "");
    const caption = [full, name].find((text) => context.measureText(text).width < width - 8);
    context.fillStyle = context.globalAlpha < 0.6 ? colour("ink") : "#10161f";
    context.globalAlpha = 1;
    if (caption) context.fillText(caption, left + 4, y);
  }

  // Returns how many arrows are in view. Too many would hide the calls, so they are thinned.
  drawArrows(context) {
    const visible = this.arrows.filter(([, sent, , received]) => received >= this.from && sent <= this.to);
    const every = Math.ceil(visible.length / MOST_ARROWS);
    const crowded = visible.length > 150;
    const middle = (row) => this.rows[row].lanes[0].y + this.rows[row].lanes[0].height / 2;
    context.beginPath();
    context.rect(GUTTER, 0, this.width, this.height);
    context.clip();
    context.strokeStyle = context.fillStyle = colour("ink");
    context.globalAlpha = crowded ? 0.14 : 0.7;
    for (let index = 0; index < visible.length; index += every) {
      const [sender, sent, receiver, received] = visible[index];
      const x = this.x(received), y = middle(receiver);
      const angle = Math.atan2(y - middle(sender), x - this.x(sent));
      context.beginPath();
      context.moveTo(this.x(sent), middle(sender));
      context.lineTo(x, y);
      context.stroke();
      if (crowded) continue;
      context.beginPath();
      context.moveTo(x, y);
      for (const turn of [-0.4, 0.4]) {
        context.lineTo(x - 7 * Math.cos(angle + turn), y - 7 * Math.sin(angle + turn));
      }
      context.fill();
    }
    return visible.length;
  }

  draw() {
    const { scrollTop, clientHeight, clientWidth } = this.scroller;
    this.width = Math.max(clientWidth, GUTTER + 50);
    const context = prepareCanvas(byId("lanes"), this.width, clientHeight);
    const names = [...Object.keys(KINDS), "stripe", "ink"];
    const palette = Object.fromEntries(names.map((name) => [name, colour(name)]));
    context.translate(0, -scrollTop);
    for (const row of this.rows) {
      if (row.bottom < scrollTop || row.top > scrollTop + clientHeight) continue;
      context.fillStyle = palette.stripe;
      context.fillRect(GUTTER, row.top + 2, this.width, row.bottom - row.top - 4);
      context.fillStyle = palette.ink;
      context.fillText(row.label, 0, row.lanes[0].y + row.lanes[0].height / 2, GUTTER - 8);
      for (const lane of row.lanes) this.drawLane(context, lane, palette);
    }
    const arrows = byId("show-arrows").checked ? this.drawArrows(context) : 0;
    byId("timeline-note").textContent =
      `${showNanoseconds(this.to - this.from)} in view.` +
      (arrows > MOST_ARROWS ? " Zoom in for the other messages." : "") +
      data.timeline.notes.map((note) => ` ${note}`).join("");
    this.drawAxis();
  }

  describe(x, y) {
    y += this.scroller.scrollTop;
    const row = this.rows.find(({ bottom }) => y < bottom);
    const lane = row?.lanes.find((each) => y >= each.y && y < each.y + each.height);
    if (!lane || x < GUTTER) return null;
    const under = (slack) => lane.spans.findLast(({ start, length }) =>
      start <= this.time(x + slack) && start + length >= this.time(x - slack));
    const span = under(0) ?? under(4);
    if (!span) return null;
    const time = showNanoseconds(span.busy);
    const size = span.bytes ? `, ${showBytes(span.bytes)}` : "";
    if (span.state === "merged") {
      return [`${counted(span.calls, "short call")} on ${row.label}`, `${time} in all${size}`,
              `The longest: ${span.name} at ${span.site}`];
    }
    return [
      `${span.name} on ${row.label}`, span.site,
      span.calls > 1 ? `${showCount(span.calls)} times, ${time} in all` : time + size,
      { unfinished: "It never returned.", failed: "It failed." }[span.state], span.args,
    ];
  }
}

function steerTimeline(timeline) {
  const canvas = byId("lanes");
  const whole = () => timeline.show(0, timeline.duration);
  const keys = {
    "+": () => timeline.zoom(2), "=": () => timeline.zoom(2), "-": () => timeline.zoom(0.5),
    ArrowLeft: () => timeline.pan(-0.2), ArrowRight: () => timeline.pan(0.2), 0: whole,
  };
  byId("zoom-in").addEventListener("click", keys["+"]);
  byId("zoom-out").addEventListener("click", keys["-"]);
  byId("zoom-all").addEventListener("click", whole);
  byId("show-arrows").addEventListener("change", () => timeline.draw());
  timeline.scroller.addEventListener("scroll", () => timeline.draw());
  timeline.scroller.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.();
  });
  canvas.addEventListener("dblclick", (event) => timeline.zoom(4, timeline.time(event.offsetX)));
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    timeline.zoom(2 ** (-event.deltaY / 150), timeline.time(event.offsetX));
  }, { passive: false });

  let drag = null;
  canvas.addEventListener("pointerdown", (event) => {
    drag = { x: event.offsetX, selects: event.shiftKey };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (drag?.selects) {
      timeline.draw();
      const context = canvas.getContext("2d");
      context.globalAlpha = 0.25;
      context.fillStyle = colour("accent");
      context.fillRect(drag.x, 0, event.offsetX - drag.x, timeline.height);
    } else if (drag) {
      timeline.pan((drag.x - event.offsetX) / (timeline.width - GUTTER));
      drag.x = event.offsetX;
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    if (drag?.selects && Math.abs(event.offsetX - drag.x) > 3) {
      timeline.show(...[drag.x, event.offsetX].sort((a, b) => a - b).map((x) => timeline.time(x)));
    }
    drag = null;
  });
  canvas.addEventListener("pointercancel", () => (drag = null));
  attachTip(canvas, (x, y) => timeline.describe(x, y));
}

function startTimeline(contents) {
  for (const [kind, name] of Object.entries(KINDS)) {
    const swatch = element("i");
    swatch.style.background = `var(--${kind})`;
    byId("legend").append(element("span", "", swatch, name));
  }
  const timeline = new Timeline(contents);
  steerTimeline(timeline);
  drawNowAndOnChange(() => timeline.draw());
  return timeline;
}
