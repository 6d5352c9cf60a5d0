// The title, the list of settlements, and the choice of what the map shows.

function fillSidebar() {
  const people = atlas.settlements.reduce((sum, town) => sum + town.population, 0);
  const [best] = [...atlas.settlements, ...atlas.peaks];
  document.title = best ? `The land of ${best.name}` : "An empty land";
  document.querySelector("h1").textContent = document.title;
  const corner = drawing.origin_m.some(Boolean) ? ` from [${drawing.origin_m.map((metres) => rounded(metres, 3)).join(", ")}] in its world` : "";
  const folk = people ? `${grouped(people, 0)} people` : "no settlements";
  byId("summary").textContent = `${figure(widthM / 1000)} × ${figure(heightM / 1000)} km${corner}, ${folk}`;
  byId("settlements").parentNode.classList.toggle("hidden", !atlas.settlements.length);
  for (const town of atlas.settlements) {
    const button = html("button", html("bdi", town.name), html("small", `${town.kind}, ${figure(town.population)}`));
    button.addEventListener("click", (event) => {
      show([town.x_m, town.y_m], middle(), Math.max(view.scale, 4 * wholeScale()));
      pick([town.x_m, town.y_m], town, event.shiftKey);
    });
    byId("settlements").append(html("li", button));
  }
}

function applyChoices() {
  const key = document.querySelector("input[name=overlay]:checked").value;
  const overlay = drawing.overlays.find((candidate) => candidate.key === key);
  byId("lap").setAttribute("class", key);
  byId("overlay").classList.toggle("hidden", !overlay);
  if (overlay) byId("overlay").setAttribute("href", overlay.image);
  byId("legend").replaceChildren(...(overlay?.legend ?? []).map(([name, color]) => html("li", swatch(color), name)));
  byId("no-plates").classList.toggle("hidden", key !== "plates" || overlay.legend.length > 0);
  for (const box of document.querySelectorAll("input[type=checkbox]")) byId(box.value).classList.toggle("hidden", !box.checked);
}
