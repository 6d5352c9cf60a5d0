// Names, and the marks of settlements and peaks. They keep their size on the screen.

// Pixels between a name and the edge of the view.
const EDGE_MARGIN = 9;

/** The most important first. Each has a mark or none, places to try for its name, and a size below which it has none. */
function makeLabels() {
  const label = (kind, name, spots, { mark, place, sizeM = Infinity }) => {
    const text = svg("text", { class: kind }, name);
    byId("labels").append(...(mark ? [mark] : []), text);
    return { text, mark, place, spots, sizeM, kind, width: text.getComputedTextLength() };
  };
  const towns = atlas.settlements.map((town) => {
    const radius = { hamlet: 2.5, village: 3.5, town: 4.5, city: 6 }[town.kind];
    const spots = [-radius - 5, radius + 14].map((drop) => ({ at: [town.x_m, town.y_m], drop }));
    return label(town.kind, town.name, spots, { mark: svg("circle", { r: radius }), place: town });
  });
  const rivers = drawing.rivers.map(({ name, points }) => {
    const along = (share) => points[Math.round(share * (points.length - 1))];
    const spot = (share) => {
      const [[x0, y0], [x1, y1]] = [along(share - 0.08), along(share + 0.08)];
      return { at: along(share), drop: -5, angle: Math.atan((y1 - y0) / (x1 - x0)) || 0 };
    };
    return label("river", name, [0.55, 0.35, 0.75, 0.2].map(spot), { sizeM: lengthOf(points) / 1.6 });
  });
  const lakes = drawing.lakes.map(({ name, outline }) => {
    const middle = [0, 1].map((axis) => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length);
    return label("lake", name, [{ at: middle, drop: 4 }], { sizeM: lengthOf(outline) });
  });
  const peaks = atlas.peaks.map((peak) => {
    const mark = svg("polygon", { points: "0,-4 4,3 -4,3", class: "peak" });
    const spots = [-8, 15].map((drop) => ({ at: [peak.x_m, peak.y_m], drop }));
    return label("peak", `${peak.name} ${Math.round(peak.height_m)} m`, spots, { mark, place: peak });
  });
  const waters = [...rivers, ...lakes].sort((a, b) => b.sizeM - a.sizeM);
  return [...towns, ...waters.slice(0, 8), ...peaks.slice(0, 6), ...waters.slice(8), ...peaks.slice(6)];
}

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

/** The settlement or peak whose mark shows nearest to a point of the screen, if one is within so many pixels. */
function markedPlaceNear(point, reach) {
  if (byId("labels").classList.contains("hidden")) return undefined;
  const away = ({ x_m, y_m }) => lengthOf([point, onScreen([x_m, y_m])]);
  const shown = labels.filter(({ mark }) => mark && mark.style.visibility !== "hidden").map(({ place }) => place);
  return shown.filter((place) => away(place) <= reach).sort((a, b) => away(a) - away(b))[0];
}
