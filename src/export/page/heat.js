// The heat map of traffic: a row for each sender and a column for each receiver.

function startHeatMap({ labels, cells }) {
  const LEFT = 62, TOP = 38, SIDE = 250, KEY = 64;
  const canvas = byId("heat");
  const cell = SIDE / labels.length;
  const pairs = new Map();
  for (const [from, to, messages, bytes] of cells) {
    pairs.set(from * labels.length + to, { from, to, messages, bytes });
  }
  const shade = (share) => `hsl(212 ${60 + 20 * share}% ${88 - 60 * share}%)`;

  function drawLabels(context) {
    context.fillStyle = colour("faint");
    context.textAlign = "center";
    context.fillText("to rank", LEFT + SIDE / 2, 8);
    context.save();
    context.rotate(-Math.PI / 2);
    context.fillText("from rank", -TOP - SIDE / 2, 8);
    context.restore();
    const every = 2 ** Math.ceil(Math.log2(Math.max(1, labels.length / 8)));
    for (let index = 0; index < labels.length; index += every) {
      const first = labels[index].split("-")[0];
      context.textAlign = "center";
      context.fillText(first, LEFT + (index + 0.5) * cell, TOP - 10);
      context.textAlign = "right";
      context.fillText(first, LEFT - 7, TOP + (index + 0.5) * cell);
    }
  }

  function drawKey(context, top, bottom) {
    const ramp = context.createLinearGradient(0, TOP + SIDE - 16, 0, TOP + 16);
    for (const share of [0, 0.5, 1]) ramp.addColorStop(share, shade(share));
    context.fillStyle = ramp;
    context.fillRect(LEFT + SIDE + 12, TOP + 16, 10, SIDE - 32);
    context.fillStyle = colour("faint");
    context.textAlign = "left";
    context.fillText(top, LEFT + SIDE + 12, TOP + 6, KEY - 12);
    context.fillText(bottom, LEFT + SIDE + 12, TOP + SIDE - 6);
  }

  function draw() {
    const measure = byId("heat-measure").value;
    const show = measure === "bytes" ? showBytes : showCount;
    const context = prepareCanvas(canvas, LEFT + SIDE + KEY, TOP + SIDE);
    const gap = cell > 8 ? 1 : 0;
    let most = 1;
    for (const pair of pairs.values()) most = Math.max(most, pair[measure]);
    context.fillStyle = colour("stripe");
    context.fillRect(LEFT, TOP, SIDE, SIDE);
    context.textAlign = "center";
    for (const pair of pairs.values()) {
      const share = pair[measure] / most;
      const x = LEFT + pair.to * cell, y = TOP + pair.from * cell;
      context.fillStyle = shade(share);
      context.fillRect(x, y, cell - gap, cell - gap);
      if (cell < 56) continue;
      context.fillStyle = share > 0.55 ? "#fff" : "#1b2330";
      context.fillText(show(pair[measure]), x + cell / 2, y + cell / 2, cell - 4);
    }
    drawLabels(context);
    drawKey(context, show(most), "0");
  }

  if (!cells.length) {
    canvas.hidden = byId("heat-measure").hidden = true;
    byId("heat-note").textContent = "No point-to-point message was sent between ranks.";
    return;
  }
  byId("heat-note").textContent =
    "Point-to-point messages." + (labels[0].includes("-") ? " Each cell adds up several ranks." : "");
  byId("heat-measure").addEventListener("change", draw);
  drawNowAndOnChange(draw);
  attachTip(canvas, (x, y) => {
    const from = Math.floor((y - TOP) / cell), to = Math.floor((x - LEFT) / cell);
    if (!(from in labels && to in labels)) return null;
    const { messages = 0, bytes = 0 } = pairs.get(from * labels.length + to) ?? {};
    return [`rank ${labels[from]} → rank ${labels[to]}`,
            `${counted(messages, "message")}, ${showBytes(bytes)}`];
  });
}
