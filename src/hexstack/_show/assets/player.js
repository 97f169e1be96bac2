// What both pages share: the buttons, the slider, the keys and the clock.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const picture = document.querySelector("#picture svg");
const spell = (numbers) => numbers.map((number) => data.words[number]).join(" ");

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function tableRow(cells, chosen) {
  return element("tr", chosen ? "chosen" : "", ...cells.map((cell) => element("td", "", cell)));
}

function shape(tag, attributes) {
  const made = document.createElementNS(picture.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

// `stops` are the steps that a leap lands on, in order. Returns a function that goes to a step.
function startPlayer({ first, last, opening, stops, stepName, leapName, draw }) {
  const slider = byId("slider");
  let step = opening;
  let timer = null;

  function show(wanted) {
    step = Math.max(first, Math.min(last, wanted));
    slider.value = step;
    for (const id of ["first", "leap-back", "back"]) byId(id).ariaDisabled = step === first;
    for (const id of ["last", "leap-forward", "forward"]) byId(id).ariaDisabled = step === last;
    draw(step);
    slider.ariaValueText = byId("where").textContent;
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    byId("play").textContent = "Play";
  }

  function tick() {
    show(step === last ? first : step + 1);
    if (step === last) return pause();
    timer = setTimeout(tick, byId("speed").value);
    byId("play").textContent = "Pause";
  }

  function go(wanted) {
    pause();
    show(wanted);
  }

  const actions = {
    "first": ["Home", () => go(first)],
    "leap-back": ["ArrowUp", () => go(stops.filter((stop) => stop < step).pop() ?? first)],
    "back": ["ArrowLeft", () => go(step - 1)],
    "play": [" ", () => (timer === null ? tick() : pause())],
    "forward": ["ArrowRight", () => go(step + 1)],
    "leap-forward": ["ArrowDown", () => go(stops.find((stop) => stop > step) ?? last)],
    "last": ["End", () => go(last)],
  };
  for (const [id, [, act]] of Object.entries(actions)) byId(id).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    const action = Object.values(actions).find(([key]) => key === event.key);
    const ownsKey = event.key === " " ? "button, select, [type=checkbox]" : "select, [type=number]";
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.matches(ownsKey)) return;
    event.preventDefault();
    action[1]();
  });

  byId("leap-back").textContent = `\u00ab ${leapName}`;
  byId("back").textContent = `\u2039 ${stepName}`;
  byId("forward").textContent = `${stepName} \u203a`;
  byId("leap-forward").textContent = `${leapName} \u00bb`;
  slider.min = first;
  slider.max = last;
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  show(opening);
  return go;
}
