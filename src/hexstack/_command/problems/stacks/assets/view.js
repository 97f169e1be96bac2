// A game's page: replays the recorded moves on the board and in the table. page.py describes the data.
//
// A chip is the drawing of a piece. A move's load is the piece that moves and those on top of it.

const chips = [...picture.querySelectorAll(".piece")];
const count = chips.length;
const firstTurn = BigInt(data.firstTurn);
const arrows = { 1: "\u2192", 2: "\u2190", 3: "\u2191", 4: "\u2193" };
const centre = (index) => data.margin + (index - 0.5) * data.cell;
const spell = (numbers) => numbers.map((number) => data.words[number]).join(" ");
const digitSize = (index) => chips[index].querySelector("text").getAttribute("font-size");
const source = shape("rect", { class: "source", rx: 6 });
const full = shape("rect", { class: "full", rx: 6 });
const ring = shape("g", { class: "ring" }); // behind the pieces, so that it covers none
chips[0].before(source, full, ring);

// A piece's place is [row, column, direction, level]. Each move also notes where its pieces were
// before, so that it can be undone.
const position = [...data.start];
const moves = data.order.map((kind) => {
  const [sentence, numbers] = data.kinds[kind];
  const load = [];
  for (let i = 0; i < numbers.length; i += 5) {
    const index = numbers[i] - 1;
    load.push({ index, before: position[index], after: numbers.slice(i + 1, i + 5) });
    position[index] = load.at(-1).after;
  }
  const [{ before, after }] = load;
  return { sentence, load, stays: before[0] === after[0] && before[1] === after[1] };
});
let made = moves.length; // how many moves have been applied to `position`

const cellOf = (index) => `(${position[index][0]}, ${position[index][1]})`;
const stacks = new Map(); // the set of pieces on each cell
const changedCells = new Set(); // since the pieces were last drawn

function put(index, to) {
  stacks.get(cellOf(index))?.delete(index);
  changedCells.add(cellOf(index));
  position[index] = to;
  stacks.set(cellOf(index), (stacks.get(cellOf(index)) ?? new Set()).add(index));
  changedCells.add(cellOf(index));
}

position.forEach((at, index) => put(index, at));

function seek(step) {
  while (made < step) for (const { index, after } of moves[made++].load) put(index, after);
  while (made > step) for (const { index, before } of moves[--made].load) put(index, before);
}

// Gives a class to these pieces and their rows, and takes it from those that had it.
const marked = {};
function mark(className, indices) {
  for (const index of marked[className] ?? []) for (const part of [chips, rows]) part[index].classList.remove(className);
  for (const index of indices) for (const part of [chips, rows]) part[index].classList.add(className);
  marked[className] = indices;
}

// The table has a row for each piece, not for each stack, so that its rows never move.
const rows = chips.map((_, index) => {
  const row = place(element("tr", "", ...[index + 1, "", ""].map((text) => element("td", "", text))), { tabindex: 0 });
  row.addEventListener("keydown", (event) => event.key === "Enter" && row.click());
  row.addEventListener("click", () => {
    mark("sought", [index]);
    ring.style.transform = chips[index].style.transform;
    ring.replaceChildren(chips[index].firstElementChild.cloneNode());
    camera.lookAt(pointOf(index));
  });
  return row;
});
document.querySelector("#stacks tbody").append(...rows);

function pointOf(index) {
  const [row, column] = position[index];
  return { x: centre(column), y: centre(row), textSize: Math.min(textSize, digitSize(count - 1) * scales[index]) };
}

const scales = []; // of each chip, as it is drawn now

function drawChangedCells() {
  for (const cell of changedCells) {
    const stack = [...stacks.get(cell)].sort((a, b) => position[a][3] - position[b][3]);
    const names = stack.map((index) => `${index + 1}${arrows[position[index][2]]}`).join(" ");
    for (const index of stack) {
      const [row, column, direction, level] = position[index];
      const [drop, scale, flatten] = data.chips[stack.length - 1][level];
      scales[index] = scale;
      chips[index].style.transform = `translate(${centre(column)}px, ${centre(row) + drop}px) scale(${scale})`;
      chips[index].firstElementChild.setAttribute("transform", `scale(1 ${flatten})`);
      chips[index].lastElementChild.setAttribute("transform", `translate(15 0) scale(${flatten}) rotate(${data.angles[direction]})`);
      [cell, names].forEach((text, i) => (rows[index].cells[i + 1].textContent = text));
    }
  }
  changedCells.clear();
}

function markPieces(move, isOver) {
  const load = move?.load.map(({ index }) => index) ?? [];
  mark("sought", []);
  ring.replaceChildren();
  mark("mover", load.slice(0, 1));
  mark("moved", move?.stays ? [] : load);
  mark("staying", move?.stays ? load.slice(0, 1) : []);
  mark("waiting", isOver ? [...chips.keys()].slice(load[0] + 1) : []);
}

function outlineCell(outline, at, side) {
  outline.style.display = at ? "" : "none";
  if (at) place(outline, { x: centre(at[1]) - side / 2, y: centre(at[0]) - side / 2, width: side, height: side });
}

// The turn and piece of a step. Step 0, before any move, is called piece 0 of the first turn.
function valuesOf(step) {
  const turns = Math.max(0, Math.ceil(step / count) - 1);
  return [firstTurn + BigInt(turns), step - turns * count];
}

function stepOf([turn, piece]) {
  const before = clamp(Number(turn - firstTurn), 0, Number(lastTurn - firstTurn)) * count;
  // Only the first turn has a piece 0, and the last turn may end before this piece moves.
  return Math.min(before + clamp(Number(piece), before ? 1 : 0, count), moves.length);
}

function leap(step, sign) {
  const isInLastTurn = step > 0 && valuesOf(step)[0] === lastTurn;
  return sign > 0 && isInLastTurn ? step : clamp(step + sign * count, 0, moves.length);
}

function draw(step) {
  picture.classList.toggle("gliding", Math.abs(step - made) === 1);
  seek(step);
  const move = moves[step - 1];
  const isLast = data.reachesEnd && step === moves.length;
  const isOver = isLast && data.fillsACell;
  drawChangedCells();
  markPieces(move, isOver);
  const mover = move?.load[0].index ?? 0;
  outlineCell(source, move && !move.stays && move.load[0].before, data.cell - 8);
  outlineCell(full, isOver && position[mover], data.cell);
  camera.follow(pointOf(mover));
  byId("ending").classList.toggle("reached", isLast);
  say(byId("sentence"), move ? spell(move.sentence) : opening);
  const [turn, piece] = valuesOf(step);
  if (move) return `Turn ${turn}, move ${piece} of ${count}`;
  return turn > 1 ? `After turn ${turn - 1n}` : "Start";
}

// The row and column numbers stay at the edges of the view, each on a strip that hides the board.
const [columnLabels, rowLabels] = picture.querySelectorAll(".label");
const edge = centre(data.size + 0.5);
const strip = data.margin - 4; // the gap is for the outline of a cell in row 1 or column 1
columnLabels.prepend(shape("rect", { class: "strip", width: edge + 4, height: strip }));
rowLabels.prepend(shape("rect", { class: "strip", width: strip, height: edge + 4 }));
const corner = shape("rect", { class: "strip", x: -1, y: -1, width: strip + 1, height: strip + 1 });
picture.append(columnLabels, rowLabels, corner);
// The size of a piece's number in a stack of three, which is the tallest stack before the game ends.
const textSize = digitSize(count - 1) * data.chips[2][0][1];
const camera = startCamera({
  textSize,
  onView(x, y) {
    columnLabels.setAttribute("transform", `translate(0 ${Math.max(y, 0)})`);
    rowLabels.setAttribute("transform", `translate(${Math.max(x, 0)} 0)`);
    corner.setAttribute("transform", `translate(${Math.max(x, 0)} ${Math.max(y, 0)})`);
  },
});

const opening = moves.length ? "Press Play, or go move by move." : "This page has the position alone, and no moves.";
const [lastTurn, lastPiece] = valuesOf(moves.length);
reserve(byId("sentence-room"), [[opening, ...data.kinds.map(([sentence]) => spell(sentence))]]);
say(byId("part"), data.part);
say(byId("outcome"), data.ending);
say(byId("waiting"), data.waiting);
startPlayer({
  first: 0,
  last: moves.length,
  opening: 0,
  stepName: "Move",
  leapName: "Turn",
  leap,
  fields: [
    {
      id: "turn", name: "Turn", digits: `${lastTurn}`.length + 1, ifMissing: firstTurn,
      refusal: () => (moves.length ? `This page has turns ${firstTurn} to ${lastTurn}` : "This page has no moves"),
    },
    {
      id: "piece", name: "Piece", digits: Math.max(2, `${count}`.length), ifMissing: 1,
      refusal([turn]) {
        if (!moves.length) return "This page has no moves";
        if (turn === lastTurn && lastPiece < count) return `Turn ${turn} ends with piece ${lastPiece}`;
        return `This game has pieces 1 to ${count}`;
      },
    },
  ],
  valuesOf,
  stepOf,
  draw,
});
