// What lies on the ground, and moves and grows with it.

// A wrapping map is drawn again so many widths to the east.
const LAPS = [-2, -1, 1, 2];

/** Path data for lines in metres. What leaves a wrapping map comes in again at the other side. */
function pathOf(lines, ending = "") {
  const copies = (line) => {
    const turns = new Set(line.map(([x]) => wrapped(x) - x).map((shift) => Math.round(shift / widthM)));
    const place = ([x, y], turn) => [x + turn * widthM, y].map((metres) => (metres / UNIT_M).toFixed(3));
    return [...turns].map((turn) => "M" + line.map((point) => place(point, turn)).join("L") + ending);
  };
  return lines.flatMap(copies).join("");
}

/** Makes an element cover the map, and reach so far beyond each side. */
function cover(element, [sideM, endM]) {
  const box = { x: -sideM, y: -endM, width: widthM + 2 * sideM, height: heightM + 2 * endM };
  for (const [name, metres] of Object.entries(box)) element.setAttribute(name, metres / UNIT_M);
}

function drawPictures() {
  // The ground's outer pixels have their middles on the map's edges.
  const halfPixelM = atlas.extent_m.map((sideM, axis) => sideM / (byId("ground").dataset.pixels.split("x")[axis] - 1) / 2);
  cover(byId("ground"), halfPixelM);
  cover(byId("overlay"), [0, 0]);
  cover(byId("edge").firstChild, [0, 0]);
  if (atlas.wrap_x) {
    byId("world").prepend(...LAPS.map((lap) => svg("use", { href: "#lap", x: (lap * widthM) / UNIT_M })));
  }
}

function drawShapes() {
  for (const color of new Set(drawing.boundaries.map(([rgb]) => String(rgb)))) {
    const lines = drawing.boundaries.filter(([rgb]) => String(rgb) === color).map(([, ends]) => ends);
    byId("boundaries").append(svg("path", { d: pathOf(lines), stroke: `rgb(${color})` }));
  }
  byId("regions").setAttribute("d", pathOf(atlas.regions.map((region) => region.outline), "Z"));
  byId("rivers").setAttribute("d", pathOf(drawing.rivers.map((river) => river.points)));
  const widest = atlas.roads.reduce((most, road) => Math.max(most, road.width_m), 0);
  const roads = (name, extra) =>
    atlas.roads.map((road) =>
      svg("path", { class: name, d: pathOf([road.points]), "stroke-width": extra + (1.8 * road.width_m) / widest }));
  const spans = (kind) =>
    svg("path", { class: kind, d: pathOf(atlas.roads.flatMap((road) => road[kind]).map(({ from, to }) => [from, to])) });
  byId("roads").append(spans("bridges"), ...roads("casing", 1.4), ...roads("surface", 0), spans("tunnels"));
}
