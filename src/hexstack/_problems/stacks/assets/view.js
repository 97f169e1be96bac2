// Replays recorded moves. A move lists where the pieces of its load are afterwards.

const chips = [...picture.querySelectorAll(".piece")];
const count = chips.length;
const arrows = { 1: "\u2192", 2: "\u2190", 3: "\u2191", 4: "\u2193" };
const centre = (index) => data.margin + (index - 0.5) * data.cell;
const side = data.cell - 8;
const source = shape("rect", { class: "source", width: side, height: side, rx: 6 });
chips[0].before(source);

// A place is [row, column, direction, level]. Noting the old places makes a move reversible.
const position = [...data.start];
const moves = data.order.map((kind) => {
  const [sentence, numbers] = data.kinds[kind];
  const load = [];
  for (let i = 0; i < numbers.length; i += 5) {
    const index = numbers[i] - 1;
    load.push({ index, before: position[index], after: numbers.slice(i + 1, i + 5) });
    position[index] = load.at(-1).after;
  }
  return { sentence, load };
});
let made = moves.length;

function seek(step) {
  while (made < step) for (const { index, after } of moves[made++].load) position[index] = after;
  while (made > step) for (const { index, before } of moves[--made].load) position[index] = before;
}

function stacksByCell() {
  const stacks = new Map();
  position.forEach(([row, column, , level], index) => {
    const cell = `(${row}, ${column})`;
    if (!stacks.has(cell)) stacks.set(cell, []);
    stacks.get(cell)[level] = index;
  });
  return stacks;
}

function drawPieces(moved) {
  const rows = [];
  for (const [cell, stack] of stacksByCell()) {
    for (const index of stack) {
      const [row, column, direction, level] = position[index];
      const [drop, scale] = data.chips[stack.length - 1][level];
      const chip = chips[index];
      chip.style.transform = `translate(${centre(column)}px, ${centre(row) + drop}px) scale(${scale})`;
      chip.lastElementChild.setAttribute("transform", `translate(15 0) rotate(${data.angles[direction]})`);
      chip.classList.toggle("moved", moved.includes(index));
    }
    const names = stack.map((index) => `${index + 1}${arrows[position[index][2]]}`);
    rows.push(tableRow([cell, names.join(" ")], stack.includes(moved[0])));
  }
  document.querySelector("#stacks tbody").replaceChildren(...rows);
}

function draw(step) {
  picture.classList.toggle("gliding", Math.abs(step - made) === 1);
  seek(step);
  const move = moves[step - 1];
  drawPieces(move ? move.load.map(({ index }) => index) : []);
  source.style.display = move ? "" : "none";
  if (move) {
    const [row, column] = move.load[0].before;
    source.setAttribute("x", centre(column) - side / 2);
    source.setAttribute("y", centre(row) - side / 2);
    const turn = data.firstTurn + Math.floor((step - 1) / count);
    byId("where").textContent = `Turn ${turn}, move ${((step - 1) % count) + 1} of ${count}`;
  } else {
    byId("where").textContent = data.firstTurn > 1 ? `After turn ${data.firstTurn - 1}` : "Start";
  }
  byId("sentence").textContent = move ? spell(move.sentence) : "Press Play, or step with the arrow keys.";
  byId("ending").classList.toggle("reached", data.reachesEnd && step === moves.length);
}

byId("ending").textContent = data.ending;
startPlayer({
  first: 0,
  last: moves.length,
  opening: 0,
  stops: Array.from({ length: Math.ceil(moves.length / count) }, (_, turn) => turn * count),
  stepName: "Move",
  leapName: "Turn",
  draw,
});
