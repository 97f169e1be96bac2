// The spiral's page: draws the tiles, and explains how the current tile got its resource.
// page.py describes the data.

const NUMBER_SIZE = 15;
const choices = data.tiles.map(([kind, x, y, ...gaps], i) => {
  const [resource, allowed, leastUsed, sentences] = data.kinds[kind];
  return { resource, allowed, leastUsed, sentences, x, y, neighbours: gaps.map((gap) => i + 1 - gap) };
});

// A tile starts hidden, as if out of view, so that the browser lays out only those that come into view.
function makeTile({ resource, x, y }, i) {
  const tile = shape(
    "g",
    { class: "tile away", transform: `translate(${x} ${y})` },
    shape("path", { class: "hexagon", d: data.hexagon, fill: data.fills[resource - 1] }),
    shape("text", { y: -6, "font-size": NUMBER_SIZE }, i + 1),
    shape("text", { class: "resource", y: 17 }, resource),
  );
  // An arrow is part of the tile that it points to. That tile is drawn later, so nothing covers the arrow.
  if (i) tile.append(shape("path", { class: "arrow", d: data.arrows[[x - choices[i - 1].x, y - choices[i - 1].y]] }));
  return tile;
}

const tiles = choices.map(makeTile);
const outlines = shape("g", {});
picture.append(...tiles, outlines);
let laid = tiles.length;

const camera = startCamera({
  textSize: NUMBER_SIZE,
  onView(left, top, width, height, scale) {
    picture.classList.toggle("distant", scale < 0.25);
    choices.forEach(({ x, y }, i) => {
      tiles[i].classList.toggle("away", x < left - 60 || x > left + width + 60 || y < top - 60 || y > top + height + 60);
    });
  },
  onPick(pressed) {
    const tile = pressed.closest(".tile");
    if (!tile) return;
    go(tiles.indexOf(tile) + 1);
    byId("now").scrollIntoView({ block: "nearest" });
  },
});

// A dashed outline is scaled to lie inside its tile. Two on a shared edge would fill each other's gaps.
function outline(n, className, scale) {
  return shape("path", { class: className, d: data.hexagon, transform: `${tiles[n - 1].getAttribute("transform")} scale(${scale})` });
}

function countsBefore(n) {
  const counts = data.fills.map(() => 0);
  for (let i = 0; i < n - 1; i++) counts[choices[i].resource - 1]++;
  return counts;
}

// Puts `numbers` in place of the # signs, in order, and a resource's count in place of each %.
function fillIn(sentence, numbers, counts) {
  let next = 0;
  return sentence.replaceAll("#", () => numbers[next++]).replace(/(\d) used %/g, (_, r) => `${r} used ${counts[r - 1]}`);
}

// Why a resource was or was not chosen for a tile, in the words that details.html explains.
function fate({ resource, allowed, leastUsed }, other) {
  if (other === resource) return "laid";
  if (leastUsed.includes(other)) return "tied";
  return allowed.includes(other) ? "more" : "beside";
}

const rows = data.fills.map((fill, i) => {
  const swatch = element("span", "swatch", i + 1);
  swatch.style.background = fill;
  return element("tr", "", ...[swatch, "", ""].map((content) => element("td", "", content)));
});
document.querySelector("#counts tbody").append(...rows);

// The sentences share one room, so its spare lines come after the last and never look like the end.
const stepTexts = data.kinds[0][3].map(() => element("div", ""));
const widest = [Array(4).fill(tiles.length), countsBefore(tiles.length)];
byId("steps").append(...stepTexts);
reserve(byId("steps-room"), stepTexts.map((_, i) => data.kinds.map((kind) => fillIn(kind[3][i], ...widest))));

function draw(n) {
  const choice = choices[n - 1];
  const counts = countsBefore(n);
  for (let i = Math.min(n, laid); i < Math.max(n, laid); i++) tiles[i].classList.toggle("later", i >= n);
  laid = n;
  camera.follow({ x: choice.x, y: choice.y });
  outlines.replaceChildren(...choice.neighbours.map((m) => outline(m, "outline", 0.91)), outline(n, "outline chosen", 1));
  stepTexts.forEach((text, i) => say(text, fillIn(choice.sentences[i], [n, ...choice.neighbours], counts)));
  counts.forEach((used, i) => {
    rows[i].cells[1].textContent = used;
    rows[i].cells[2].textContent = fate(choice, i + 1);
    rows[i].classList.toggle("chosen", choice.resource === i + 1);
  });
  return `Tile ${n} gets resource ${choice.resource}`;
}

// A tile that is a third of the way round its ring leaps to a third of the way round the next.
// If the page ends before that tile, it leaps to any tile of the next ring that touches it, or stays.
function leap(n, sign) {
  const ends = [0, ...data.ringEnds];
  const ring = ends.findIndex((end) => end >= n);
  const share = (n - ends[ring - 1]) / (ends[ring] - ends[ring - 1]);
  const other = clamp(ring + sign, 1, ends.length - 1);
  const wanted = ends[other - 1] + Math.max(1, Math.round(share * (ends[other] - ends[other - 1])));
  if (wanted <= tiles.length) return wanted;
  const touching = choices.findIndex(({ neighbours }, i) => i >= ends[ring] && neighbours.includes(n));
  return touching < 0 ? n : touching + 1;
}

const go = startPlayer({
  first: 1,
  last: tiles.length,
  opening: tiles.length,
  stepName: "Tile",
  leapName: "Ring",
  leap,
  fields: [{ id: "pick", name: "Tile", digits: 6, refusal: () => `This page has tiles 1 to ${tiles.length}` }],
  valuesOf: (n) => [n],
  stepOf: ([n]) => clamp(Number(n), 1, tiles.length),
  draw,
});
