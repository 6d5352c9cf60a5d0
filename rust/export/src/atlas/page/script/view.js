// Which part of the map is on the screen.

const MOST_ZOOM = 60;
// In pixels.
const LONGEST_SCALE_BAR = 160;
// Where the map's north-west corner is on the screen, and pixels to a metre.
const view = { x: 0, y: 0, scale: 1 };

const middle = () => [map.clientWidth / 2, map.clientHeight / 2];
const wholeScale = () => Math.min(map.clientWidth / widthM, map.clientHeight / heightM);
const onMap = ([x, y]) => [(x - view.x) / view.scale, (y - view.y) / view.scale];

/** On a wrapping map, the easting of the same place that is nearest to another. */
const nearestLap = (x, toX) => toX + wrapped(x - toX + widthM / 2) - widthM / 2;

const onScreen = ([x, y]) => [view.x + nearestLap(x, onMap(middle())[0]) * view.scale, view.y + y * view.scale];

/** Puts a point of the map at a point of the screen, as far as that keeps the map in the middle of the view. */
function show([xM, yM], [x, y], scale) {
  const [middleX, middleY] = middle();
  view.scale = within(scale, wholeScale(), MOST_ZOOM * wholeScale());
  view.x = middleX - within(wrapped(xM + (middleX - x) / view.scale), 0, widthM) * view.scale;
  view.y = middleY - within(yM + (middleY - y) / view.scale, 0, heightM) * view.scale;
  byId("world").setAttribute("transform", `translate(${view.x} ${view.y}) scale(${view.scale * UNIT_M})`);
  placeLabels();
  drawScaleBar();
}

function drawScaleBar() {
  const longestM = LONGEST_SCALE_BAR / view.scale;
  const power = 10 ** Math.floor(Math.log10(longestM));
  const barM = [5, 2, 1].map((step) => step * power).find((length) => length <= longestM) ?? power;
  byId("scale").style.width = `${barM * view.scale}px`;
  byId("scale").textContent = barM < 1000 ? `${figure(barM)} m` : `${figure(barM / 1000)} km`;
}

const zoom = (factor, about = middle()) => show(onMap(about), about, view.scale * factor);
const pan = (dx, dy) => show([0, 0], [view.x + dx, view.y + dy], view.scale);
const showWhole = () => show([widthM / 2, heightM / 2], middle(), wholeScale());
