// The mouse, fingers and keys.

// In pixels.
const LEAST_DRAG = 5;
const MARK_REACH = 8;
const FINGER_REACH = 16;
const STEP = 80;
const FINE_STEP = 4;

const ZOOM_STEP = 1.5;

function listenToPointers() {
  const pointers = new Map();
  const place = (event) => [event.clientX - map.getBoundingClientRect().left, event.clientY - map.getBoundingClientRect().top];
  let travelled = 0;
  map.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    map.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    // A second finger makes it no tap.
    travelled = pointers.size === 1 ? 0 : Infinity;
  });
  map.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), place(event)];
    if (!before) return readOut(now);
    pointers.set(event.pointerId, now);
    travelled += lengthOf([before, now]);
    const other = [...pointers.values()].find((pointer) => pointer !== now);
    if (other) zoom(lengthOf([other, now]) / (lengthOf([other, before]) || 1), other);
    else pan(now[0] - before[0], now[1] - before[1]);
  });
  map.addEventListener("pointerup", (event) => {
    const reach = event.pointerType === "touch" ? FINGER_REACH : MARK_REACH;
    if (pointers.delete(event.pointerId) && travelled < LEAST_DRAG) pickAt(place(event), reach, event.shiftKey);
  });
  map.addEventListener("pointerleave", () => readOut(null));
  map.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  const wheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), place(event));
    readOut(place(event));
  };
  map.addEventListener("wheel", wheel, { passive: false });
}

function listenToKeys() {
  const step = (x, y) => (event) => pan(...[x, y].map((way) => way * (event.shiftKey ? FINE_STEP : STEP)));
  const keys = {
    ArrowLeft: step(1, 0),
    ArrowRight: step(-1, 0),
    ArrowUp: step(0, 1),
    ArrowDown: step(0, -1),
    "+": () => zoom(ZOOM_STEP),
    "=": () => zoom(ZOOM_STEP),
    "-": () => zoom(1 / ZOOM_STEP),
    Enter: (event) => pickAt(middle(), MARK_REACH, event.shiftKey),
    Escape: dropPicks,
  };
  map.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "c") return copy(byId("recipe-point"));
    // Those are the browser's, such as Back and its own zoom.
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key](event);
    readOut(middle());
  });
}

function listenToControls() {
  const clicks = {
    "zoom-in": () => zoom(ZOOM_STEP),
    "zoom-out": () => zoom(1 / ZOOM_STEP),
    "zoom-fit": showWhole,
    "copy-recipe-point": () => copy(byId("recipe-point")),
    "copy-unreal-point": () => copy(byId("unreal-point")),
    close: () => {
      dropPicks();
      map.focus();
    },
  };
  for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", act);
  document.querySelector("aside").addEventListener("change", applyChoices);
  window.addEventListener("resize", () => zoom(1));
}
