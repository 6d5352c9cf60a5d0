"use strict";
// Names come from users' word lists, so they reach the page only as text nodes.

const byId = (id) => document.getElementById(id);
const atlas = JSON.parse(byId("atlas").textContent);
const drawing = JSON.parse(byId("drawing").textContent);
const [widthM, heightM] = atlas.extent_m;
const map = byId("map");
const MOST_ZOOM = 60;
// Pixels between a name and the edge of the view.
const EDGE_MARGIN = 9;
// Shapes are drawn in thousandths of the map's width, since SVG loses precision on large numbers.
const UNIT_M = widthM / 1000;
// Where the map's north-west corner is on the screen, and pixels to a metre.
const view = { x: 0, y: 0, scale: 1 };

function html(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function svg(tag, attributes, ...children) {
  const made = document.createElementNS(map.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: value >= 1000 ? 6 : 3 });
const wrapped = (x) => (atlas.wrap_x ? x - widthM * Math.floor(x / widthM) : x);

function swatch(color) {
  const made = html("span");
  made.className = "swatch";
  made.style.background = `rgb(${color})`;
  return made;
}

/** Path data for lines in metres. What leaves a wrapping map comes in again at the other side. */
function pathOf(lines, ending = "") {
  const copies = (line) => {
    const turns = new Set(line.map(([x]) => wrapped(x) - x).map((shift) => Math.round(shift / widthM)));
    const place = ([x, y], turn) => [x + turn * widthM, y].map((metres) => (metres / UNIT_M).toFixed(3));
    return [...turns].map((turn) => "M" + line.map((point) => place(point, turn)).join("L") + ending);
  };
  return lines.flatMap(copies).join("");
}

function drawShapes() {
  for (const sized of [byId("ground"), byId("overlay"), byId("edge").firstChild]) {
    sized.setAttribute("width", widthM / UNIT_M);
    sized.setAttribute("height", heightM / UNIT_M);
  }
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
  const bridges = atlas.roads.flatMap((road) => road.bridges).map((bridge) => [bridge.from, bridge.to]);
  byId("roads").append(svg("path", { class: "bridge", d: pathOf(bridges) }), ...roads("casing", 1.4), ...roads("surface", 0));
}

function lengthOf(line) {
  return line.slice(1).reduce((sum, [x, y], k) => sum + Math.hypot(x - line[k][0], y - line[k][1]), 0);
}

/** The most important first. Each has a mark or none, places to try for its name, and a size below which it has none. */
function makeLabels() {
  const label = (kind, name, spots, mark, sizeM = Infinity) => {
    const text = svg("text", { class: kind }, name);
    byId("labels").append(...(mark ? [mark] : []), text);
    return { text, mark, spots, sizeM, kind, width: text.getComputedTextLength() };
  };
  const towns = atlas.settlements.map((town) => {
    const radius = { hamlet: 2.5, village: 3.5, town: 4.5, city: 6 }[town.kind];
    const spots = [-radius - 5, radius + 14].map((drop) => ({ at: [town.x_m, town.y_m], drop }));
    return label(town.kind, town.name, spots, svg("circle", { r: radius }));
  });
  const rivers = drawing.rivers.map(({ name, points }) => {
    const along = (share) => points[Math.round(share * (points.length - 1))];
    const spot = (share) => {
      const [[x0, y0], [x1, y1]] = [along(share - 0.08), along(share + 0.08)];
      return { at: along(share), drop: -5, angle: Math.atan((y1 - y0) / (x1 - x0)) || 0 };
    };
    return label("river", name, [0.55, 0.35, 0.75, 0.2].map(spot), null, lengthOf(points) / 1.6);
  });
  const lakes = drawing.lakes.map(({ name, outline }) => {
    const middle = [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length);
    return label("lake", name, [{ at: middle, drop: 4 }], null, lengthOf(outline));
  });
  const peaks = atlas.peaks.map((peak) => {
    const mark = svg("polygon", { points: "0,-4 4,3 -4,3", class: "peak" });
    const spots = [-8, 15].map((drop) => ({ at: [peak.x_m, peak.y_m], drop }));
    return label("peak", `${peak.name} ${Math.round(peak.height_m)} m`, spots, mark);
  });
  const waters = [...rivers, ...lakes].sort((a, b) => b.sizeM - a.sizeM);
  return [...towns, ...waters.slice(0, 8), ...peaks.slice(0, 6), ...waters.slice(8), ...peaks.slice(6)];
}

const onScreen = ([x, y]) => [view.x + wrapped(x) * view.scale, view.y + y * view.scale];

const within = (value, low, high) => Math.min(Math.max(value, low), high);

/** Shows each name at the first of its places where it covers no other. One whose place is in view is moved wholly into it. */
function placeLabels() {
  const taken = [];
  const ends = [map.clientWidth, map.clientHeight];
  const isFree = (a) => taken.every((b) => Math.abs(a.x - b.x) > a.rx + b.rx || Math.abs(a.y - b.y) > a.ry + b.ry);
  for (const { text, mark, spots, sizeM, kind, width } of labels) {
    const boxOf = ({ at, drop, angle = 0 }) => {
      const [x, y] = onScreen(at);
      const [cos, sin] = [Math.cos(angle), Math.abs(Math.sin(angle))];
      const [rx, ry] = [(width / 2 + 3) * cos + 8 * sin, (width / 2) * sin + 8 * cos];
      const below = (drop - 4) * cos;
      const inView = [x, y].every((value, axis) => value >= 0 && value <= ends[axis]);
      const clear = [rx, ry].map((radius) => radius + EDGE_MARGIN);
      const centre = [x, y + below].map((value, axis) => (inView ? within(value, clear[axis], ends[axis] - clear[axis]) : value));
      return { x: centre[0], y: centre[1], rx, ry, anchor: [centre[0], centre[1] - below] };
    };
    const spot = sizeM * view.scale > width ? spots.find((candidate) => isFree(boxOf(candidate))) : undefined;
    text.style.visibility = spot ? "" : "hidden";
    if (spot) {
      const box = boxOf(spot);
      taken.push(box);
      const degrees = ((spot.angle ?? 0) * 180) / Math.PI;
      text.setAttribute("transform", `translate(${box.anchor}) rotate(${degrees}) translate(0 ${spot.drop})`);
    }
    if (mark) {
      mark.setAttribute("transform", `translate(${onScreen(spots[0].at)})`);
      mark.style.visibility = spot || kind !== "peak" ? "" : "hidden";
    }
  }
}

const wholeScale = () => Math.min(map.clientWidth / widthM, map.clientHeight / heightM);

/** Puts a point of the map at a point of the screen, as far as that keeps the map in the middle of the view. */
function show([xM, yM], [x, y], scale) {
  const [middleX, middleY] = middle();
  view.scale = within(scale, wholeScale(), MOST_ZOOM * wholeScale());
  view.x = within(x - xM * view.scale, middleX - widthM * view.scale, middleX);
  view.y = within(y - yM * view.scale, middleY - heightM * view.scale, middleY);
  byId("world").setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale * UNIT_M})`);
  placeLabels();
  const power = 10 ** Math.floor(Math.log10(160 / view.scale));
  const barM = [5, 2, 1].map((step) => step * power).find((length) => length * view.scale <= 160) ?? power;
  byId("scale").style.width = `${barM * view.scale}px`;
  byId("scale").textContent = barM < 1000 ? `${figure(barM)} m` : `${figure(barM / 1000)} km`;
}

const middle = () => [map.clientWidth / 2, map.clientHeight / 2];
const onMap = ([x, y]) => [(x - view.x) / view.scale, (y - view.y) / view.scale];
const zoom = (factor, about = middle()) => show(onMap(about), about, view.scale * factor);
const pan = (dx, dy) => show([0, 0], [view.x + dx, view.y + dy], view.scale);
const showWhole = () => show([widthM / 2, heightM / 2], middle(), wholeScale());

function regionAt([x, y]) {
  const away = ({ centre }) => Math.hypot(wrapped(centre[0] - x + widthM / 2) - widthM / 2, centre[1] - y);
  return atlas.regions.reduce((nearest, region) => (away(region) < away(nearest) ? region : nearest));
}

function describe(region) {
  const row = (name, value) => html("tr", html("th", ...name), html("td", value));
  const colors = new Map(drawing.overlays.find((overlay) => overlay.key === "land-use").legend);
  const uses = Object.entries(region.land_use_km2).filter(([, km2]) => km2 > 0);
  const rows = [
    row(["Area"], `${figure(region.area_km2)} km²`),
    row(["Height"], `${figure(Math.round(region.height_m))} m`),
    row(["Rainfall"], `${figure(Math.round(region.rainfall_mm_yr))} mm a year`),
    row(["Biome"], region.biome),
    row(["River outflow"], `${figure(region.flows_m3_s.reduce((sum, flow) => sum + Math.max(flow, 0), 0))} m³/s`),
    row(["Worked from"], atlas.settlements[region.settlement]?.name ?? "nowhere"),
    ...uses.map(([use, km2]) => row([swatch(colors.get(use)), use], `${figure(km2)} km²`)),
  ];
  byId("region").replaceChildren(html("h2", `Region ${region.id}`), html("table", ...rows));
  byId("chosen").setAttribute("d", pathOf([region.outline], "Z"));
}

function fillSidebar() {
  const people = atlas.settlements.reduce((sum, town) => sum + town.population, 0);
  document.title = atlas.settlements.length ? `The land of ${atlas.settlements[0].name}` : "An empty land";
  document.querySelector("h1").textContent = document.title;
  byId("summary").textContent = `${figure(widthM / 1000)} × ${figure(heightM / 1000)} km, ${people.toLocaleString("en")} people`;
  for (const town of atlas.settlements) {
    const button = html("button", html("bdi", town.name), html("small", `${town.kind}, ${figure(town.population)}`));
    button.addEventListener("click", () => {
      show([town.x_m, town.y_m], middle(), Math.max(view.scale, 4 * wholeScale()));
      describe(atlas.regions[town.region]);
    });
    byId("settlements").append(html("li", button));
  }
}

function applyChoices() {
  const key = document.querySelector("input[name=overlay]:checked").value;
  const overlay = drawing.overlays.find((candidate) => candidate.key === key);
  map.setAttribute("class", key);
  byId("overlay").classList.toggle("hidden", !overlay);
  if (overlay) byId("overlay").setAttribute("href", overlay.image);
  byId("legend").replaceChildren(...(overlay?.legend ?? []).map(([name, color]) => html("li", swatch(color), name)));
  for (const box of document.querySelectorAll("input[type=checkbox]")) byId(box.value).classList.toggle("hidden", !box.checked);
}

function listenToPointers() {
  const pointers = new Map();
  const place = (event) => [event.clientX - map.getBoundingClientRect().left, event.clientY - map.getBoundingClientRect().top];
  let travelled = 0;
  map.addEventListener("pointerdown", (event) => {
    map.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    if (pointers.size === 1) travelled = 0;
  });
  map.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), place(event)];
    if (!before) return;
    pointers.set(event.pointerId, now);
    travelled += lengthOf([before, now]);
    const other = [...pointers.values()].find((pointer) => pointer !== now);
    if (other) zoom(lengthOf([other, now]) / (lengthOf([other, before]) || 1), other);
    else pan(now[0] - before[0], now[1] - before[1]);
  });
  map.addEventListener("pointerup", (event) => {
    const [x, y] = onMap(place(event));
    const inside = x >= 0 && x <= widthM && y >= 0 && y <= heightM;
    if (pointers.delete(event.pointerId) && travelled < 5 && inside) describe(regionAt([x, y]));
  });
  map.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  const wheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), place(event));
  };
  map.addEventListener("wheel", wheel, { passive: false });
}

function listenToControls() {
  const keys = {
    ArrowLeft: () => pan(80, 0),
    ArrowRight: () => pan(-80, 0),
    ArrowUp: () => pan(0, 80),
    ArrowDown: () => pan(0, -80),
    "+": () => zoom(1.5),
    "=": () => zoom(1.5),
    "-": () => zoom(1 / 1.5),
  };
  map.addEventListener("keydown", (event) => keys[event.key]?.());
  byId("zoom-in").addEventListener("click", keys["+"]);
  byId("zoom-out").addEventListener("click", keys["-"]);
  byId("zoom-fit").addEventListener("click", showWhole);
  document.querySelector("aside").addEventListener("change", applyChoices);
  window.addEventListener("resize", () => zoom(1));
}

drawShapes();
const labels = makeLabels();
fillSidebar();
applyChoices();
listenToPointers();
listenToControls();
showWhole();
