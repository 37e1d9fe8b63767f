// Gives each layer other than MPI and libfabric a colour and a place in the timeline's legend. Only
// the page of a run that has such a layer includes this file.

const layerKinds = new Map();
for (const entry of Object.values(data.timeline.functions)) {
  const [, kind, layer] = entry;
  if (kind !== "layer") continue;
  if (!layerKinds.has(layer)) {
    const added = `layer-${layerKinds.size}`;
    const hue = 320 + 110 * layerKinds.size;
    document.documentElement.style.setProperty(`--${added}`, `hsl(${hue} 55% 72%)`);
    KINDS[added] = layer;
    layerKinds.set(layer, added);
  }
  entry[1] = layerKinds.get(layer);
}
