// The spot under the pointer, and the spots that were picked.

// Of a position in metres. On a larger map, no zoom shows a tenth of a metre.
const DECIMALS = widthM < 20000 ? 1 : 0;
// Points of the map, in the order they were picked.
let picked = [];

/** The point of the map at a point of the screen, or null beyond its edge. */
function spotAt(point) {
  const [x, y] = onMap(point);
  const spot = [wrapped(x), y];
  return spot.every((metres, axis) => metres >= 0 && metres <= atlas.extent_m[axis]) ? spot : null;
}

/** Recipes and flags count from the corner of the whole world, of which the map may be a window. */
const inWorld = (spot) => spot.map((metres, axis) => metres + drawing.origin_m[axis]);

/** In centimetres, for a landscape that stands where meta.json puts it. */
const inUnreal = (spot, groundM) =>
  [...spot.map((metres, axis) => 100 * metres + drawing.unreal_corner_cm[axis]), 100 * groundM].map((cm) => rounded(cm, 0));

function readOut(point) {
  const spot = point && spotAt(point);
  byId("readout").classList.toggle("hidden", !spot);
  if (!spot) return;
  const groundM = heights.at(spot);
  const [x, y] = inWorld(spot).map((metres) => grouped(metres, DECIMALS));
  byId("readout").replaceChildren(
    html("div", `x ${x} m · y ${y} m · height ${grouped(groundM, heights.decimals)} m`),
    html("div", "Unreal " + inUnreal(spot, groundM).map((cm, axis) => `${"XYZ"[axis]} ${grouped(cm, 0)}`).join(" · ")),
  );
}

const tableOf = (rows) => html("table", ...rows.map(([name, value]) => html("tr", html("th", ...[name].flat()), html("td", value))));

function regionAt([x, y]) {
  const away = ({ centre }) => Math.hypot(nearestLap(centre[0], x) - x, centre[1] - y);
  return atlas.regions.reduce((nearest, region) => (away(region) < away(nearest) ? region : nearest));
}

function describeRegion(region) {
  const colors = new Map(drawing.overlays.find((overlay) => overlay.key === "land-use").legend);
  const uses = Object.entries(region.land_use_km2).filter(([, km2]) => km2 > 0);
  const rows = [
    ["Area", `${figure(region.area_km2)} km²`],
    ["Mean height", `${grouped(region.height_m, 0)} m`],
    ["Mean rainfall", `${grouped(region.rainfall_mm_yr, 0)} mm a year`],
    ["Commonest biome", region.biome],
    ["River outflow", `${figure(region.flows_m3_s.reduce((sum, flow) => sum + Math.max(flow, 0), 0))} m³/s`],
    ["Worked from", atlas.settlements[region.settlement]?.name ?? "nowhere"],
    ...uses.map(([use, km2]) => [[swatch(colors.get(use)), use], `${figure(km2)} km²`]),
  ];
  byId("region").replaceChildren(html("h2", `Region ${region.id}`), tableOf(rows));
  byId("chosen").setAttribute("d", pathOf([region.outline], "Z"));
}

/** `place` is the settlement or the peak that stands at the spot, if any. With `adds`, earlier spots stay as a line. */
function pick(spot, place, adds) {
  const last = adds ? picked.at(-1) : undefined;
  // A line stays continuous over the seam.
  picked = last ? [...picked, [nearestLap(spot[0], last[0]), spot[1]]] : [spot];
  const dots = picked.map((point) => [point, point]);
  byId("line").setAttribute("d", pathOf([picked]));
  for (const path of byId("dots").children) path.setAttribute("d", pathOf(dots));

  const isPeak = place?.height_m !== undefined;
  const groundM = isPeak ? place.height_m : heights.at(spot);
  const rows = [["Height", `${grouped(groundM, heights.decimals)} m` + (isPeak ? "" : ` (${heights.exactness})`)]];
  if (place?.kind) rows.unshift(["Kind", place.kind], ["Population", grouped(place.population, 0)]);
  const title = place?.name ?? (last ? `Point ${picked.length}` : "This spot");
  byId("spot").replaceChildren(html("h2", html("bdi", title)), tableOf(rows));

  const [x, y, z] = inUnreal(spot, groundM);
  const pointOf = (point) => `[${inWorld(point).map((metres) => rounded(metres, DECIMALS)).join(", ")}]`;
  byId("recipe-point").value = picked.map(pointOf).join(", ");
  byId("unreal-point").value = `(X=${x},Y=${y},Z=${z})`;
  byId("copied").textContent = "";
  describeRegion(place?.kind ? atlas.regions[place.region] : regionAt(spot));
  byId("card").classList.remove("hidden");
  byId("card").scrollTop = 0;
}

/** Picks the marked place within `reach` pixels of a point of the screen, or else the ground there. */
function pickAt(point, reach, adds) {
  const place = markedPlaceNear(point, reach);
  const spot = place ? [place.x_m, place.y_m] : spotAt(point);
  if (spot) pick(spot, place, adds);
}

function dropPicks() {
  picked = [];
  for (const path of [byId("chosen"), byId("line"), ...byId("dots").children]) path.removeAttribute("d");
  byId("card").classList.add("hidden");
}

function copy(field) {
  if (!picked.length) return;
  const tell = (words) => (byId("copied").textContent = words);
  tell("");
  // A page that is not served securely has no clipboard at all.
  const write = async () => navigator.clipboard.writeText(field.value);
  const leaveSelected = () => {
    field.focus();
    field.select();
    tell("The browser keeps its clipboard closed. Copy the selected text.");
  };
  write().then(() => tell("Copied."), leaveSelected);
}
