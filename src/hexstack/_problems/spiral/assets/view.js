// Steps through recorded choices: [resource, neighbours, counts, allowed, least used, sentences].

const tiles = [...picture.querySelectorAll(".tile")];
const centres = tiles.map((tile) => tile.transform.baseVal[0].matrix);
const wholeView = picture.getAttribute("viewBox");
const outlines = shape("g", {});
picture.append(outlines);
let laid = tiles.length;

function outline(n, className) {
  const tile = tiles[n - 1];
  return shape("path", {
    class: className,
    d: tile.firstElementChild.getAttribute("d"),
    transform: tile.getAttribute("transform"),
  });
}

function frame() {
  const { e: x, f: y } = centres[laid - 1];
  const zoomed = byId("zoom").checked;
  const view = zoomed ? `${x - 260} ${y - 260} 520 520` : wholeView;
  if (view === picture.getAttribute("viewBox")) return;
  // A new view lays out every text again, so those far outside it are taken away.
  centres.forEach(({ e, f }, i) => {
    tiles[i].classList.toggle("away", zoomed && Math.max(Math.abs(e - x), Math.abs(f - y)) > 600);
  });
  picture.setAttribute("viewBox", view);
}

function draw(n) {
  const [resource, neighbours, counts, allowed, leastUsed, sentences] = data.tiles[n - 1];
  for (let i = Math.min(n, laid); i < Math.max(n, laid); i++) tiles[i].classList.toggle("later", i >= n);
  laid = n;
  frame();
  outlines.replaceChildren(...neighbours.map((m) => outline(m, "outline")), outline(n, "outline chosen"));
  byId("where").textContent = `Tile ${n} gets resource ${resource}`;
  byId("steps").replaceChildren(...sentences.map((words) => element("li", "", spell(words))));
  if (document.activeElement !== byId("pick")) byId("pick").value = n;
  document.querySelector("#counts tbody").replaceChildren(...counts.map((used, i) => {
    const swatch = element("span", "swatch", i + 1);
    swatch.style.background = data.fills[i];
    let fate = "beside it";
    if (allowed.includes(i + 1)) fate = "used more";
    if (leastUsed.includes(i + 1)) fate = "lost the tie";
    if (resource === i + 1) fate = "laid";
    return tableRow([swatch, used, fate], resource === i + 1);
  }));
}

byId("pick").max = tiles.length;
byId("zoom").checked = data.zoomed;
const go = startPlayer({
  first: 1,
  last: tiles.length,
  opening: tiles.length,
  stops: data.ringEnds,
  stepName: "Tile",
  leapName: "Ring",
  draw,
});
byId("zoom").addEventListener("change", frame);
byId("pick").addEventListener("input", (event) => {
  if (Number.isInteger(event.target.valueAsNumber)) go(event.target.valueAsNumber);
});
picture.addEventListener("click", (event) => {
  const tile = event.target.closest(".tile");
  if (tile) go(tiles.indexOf(tile) + 1);
});
