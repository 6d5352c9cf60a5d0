// The page's data, and helpers for the other scripts. Names come from users' word lists, so they reach the page only as
// text nodes.

const byId = (id) => document.getElementById(id);
const atlas = JSON.parse(byId("atlas").textContent);
const drawing = JSON.parse(byId("drawing").textContent);
const [widthM, heightM] = atlas.extent_m;
const map = byId("map");
// Shapes are drawn in thousandths of the map's width, since SVG loses precision on large numbers.
const UNIT_M = widthM / 1000;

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
const within = (value, low, high) => Math.min(Math.max(value, low), high);

/** With so many decimals, and never a minus before zero. */
const rounded = (value, decimals) => Number(value.toFixed(decimals)) + 0;
const grouped = (value, decimals) =>
  rounded(value, decimals).toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
const decimalsOf = (step) => Math.max(0, Math.ceil(-Math.log10(step) - 1e-9));

function swatch(color) {
  const made = html("span");
  made.className = "swatch";
  made.style.background = `rgb(${color})`;
  return made;
}

function lengthOf(line) {
  return line.slice(1).reduce((sum, [x, y], k) => sum + Math.hypot(x - line[k][0], y - line[k][1]), 0);
}
