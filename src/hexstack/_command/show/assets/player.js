// The player that both pages share: the buttons, the fields, the keys and the timer for Play.
//
// A step is one move of a game, or one tile of the spiral. Each page describes itself in a `view`:
//   first, last, opening  the range of steps, and the step at which the page opens
//   draw(step)            shows a step, and returns its heading
//   leap(step, sign)      the step that is one turn or ring before (-1) or after (+1)
//   stepName, leapName    the words on the buttons, such as "Move" and "Turn"
//   fields                the numbers that name a step, both on the page and in its address:
//     id, name, digits      the field's element id, label and width
//     low, high, refusal    the values that it accepts, and the message for any other
//     ifMissing             its value when an address leaves it out
//   valuesOf(step)        the fields' values at a step
//   stepOf(values)        the reverse, from accepted values as BigInts
//
// Returns a function that goes to a step.
function startPlayer(view) {
  const { first, last, fields } = view;
  const slider = byId("slider");
  const boxes = fields.map(makeField);
  let step = view.opening;
  let heading = "";
  const typed = new Set(); // the fields that hold the reader's own text, which must not be replaced
  let leaps = []; // where the latest leaps began, so that a leap the other way returns exactly there
  let timer = null;

  function makeField({ id, name, digits }) {
    const box = place(element("input", ""), { id, type: "text", inputmode: "numeric", autocomplete: "off" });
    box.style.width = `calc(${digits}ch + 0.8rem)`;
    box.addEventListener("focus", () => box.select());
    box.addEventListener("blur", (event) => typed.size && goToTyped({ isStillTyping: boxes.includes(event.relatedTarget) }));
    box.addEventListener("input", () => {
      pause();
      typed.add(box);
      showHeading();
    });
    byId("fields").append(element("label", "", `${name} `, box));
    return box;
  }

  function showPlace() {
    // The defaults are set too, because Safari resets each control to its default after Back.
    slider.value = slider.defaultValue = step;
    view.valuesOf(step).forEach((value, i) => {
      if (typed.has(boxes[i])) return;
      boxes[i].value = boxes[i].defaultValue = value;
      if (boxes[i] === document.activeElement) boxes[i].select();
    });
  }

  function show(wanted) {
    step = clamp(wanted, first, last);
    for (const id of ["first", "leap-back", "back"]) byId(id).ariaDisabled = step === first;
    for (const id of ["last", "leap-forward", "forward"]) byId(id).ariaDisabled = step === last;
    showPlace();
    slider.ariaValueText = heading = view.draw(step);
    showHeading();
    writeAddress(`#${view.valuesOf(step).map((value, i) => `${fields[i].name.toLowerCase()}=${value}`).join("&")}`);
  }

  // `refused` is the index of a field whose value was refused. That field's message then replaces
  // the heading until the next edit or step.
  function showHeading(refused = -1) {
    boxes.forEach((box, i) => (box.ariaInvalid = i === refused && typed.has(box)));
    byId("where").classList.toggle("refused", refused >= 0);
    say(byId("where"), fields[refused]?.refusal ?? heading);
  }

  // Reads one text for each field. Gives the step that they name, or else the index of a bad field.
  function read(texts) {
    const values = texts.map((text) => {
      const digits = `${text}`.normalize("NFKC").trim();
      return /^(\d+|\d{1,3}(,\d{3})+)$/.test(digits) ? BigInt(digits.replaceAll(",", "")) : -1;
    });
    const refused = fields.findIndex(({ low, high }, i) => values[i] < low || values[i] > high);
    return refused >= 0 ? { refused } : { wanted: view.stepOf(values) };
  }

  function goToAddress(hash) {
    const pairs = new URLSearchParams(hash.slice(1));
    const given = fields.map(({ name }) => pairs.get(name.toLowerCase()));
    const namesAStep = given.some((text) => text !== null);
    const { wanted, refused } = namesAStep ? read(given.map((text, i) => text ?? fields[i].ifMissing)) : {};
    go(wanted ?? step);
    showHeading(refused);
  }

  // Returns the field whose text was refused, if there is one. That text stays, to be corrected.
  function goToTyped({ isStillTyping }) {
    const now = view.valuesOf(step);
    const { wanted, refused } = read(boxes.map((box, i) => box.value.trim() || now[i]));
    if (wanted === undefined) showHeading(refused);
    else go(wanted, { isStillTyping });
    return boxes[refused];
  }

  function onEnterIn(box) {
    const refusedBox = goToTyped({ isStillTyping: false });
    if (refusedBox) refusedBox.focus();
    else box.blur();
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    byId("play").textContent = "Play";
  }

  function tick() {
    const next = step === last ? first : step + 1;
    if (next === last) return go(last);
    leaps = [];
    typed.clear();
    timer = setTimeout(tick, byId("speed").value);
    byId("play").textContent = "Pause";
    show(next);
  }

  function go(wanted, { isStillTyping } = {}) {
    pause();
    if (wanted !== step) leaps = [];
    if (!isStillTyping) typed.clear();
    show(wanted);
  }

  function leap(sign) {
    const [trail, from] = [leaps, step];
    const undone = trail.at(-1)?.sign === -sign ? trail.pop() : null;
    go(undone ? undone.from : view.leap(step, sign));
    if (!undone && step !== from) trail.push({ sign, from });
    leaps = trail;
  }

  const actions = {
    "first": ["Home", () => go(first)],
    "leap-back": ["ArrowUp", () => leap(-1)],
    "back": ["ArrowLeft", () => go(step - 1)],
    "play": [" ", () => (timer === null ? tick() : go(step))],
    "forward": ["ArrowRight", () => go(step + 1)],
    "leap-forward": ["ArrowDown", () => leap(1)],
    "last": ["End", () => go(last)],
  };

  // The keys mean the same whichever control has the focus, except that a field keeps its editing
  // keys. Outside a field, Space plays or pauses, so Enter is what presses a button or ticks Zoom.
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const isField = boxes.includes(event.target);
    const action = Object.values(actions).find(([key]) => key === event.key);
    // A held key would turn Play or Zoom on and off.
    if (event.key === "Enter" && event.repeat && ["play", "zoom"].includes(event.target.id)) return event.preventDefault();
    if (event.key === "Escape") go(step);
    if (event.key === "Escape" && isField) event.target.blur();
    if (event.key === "Enter" && isField) onEnterIn(event.target);
    if (event.key === "Enter" && event.target.type === "checkbox") event.target.click();
    if (isField && event.key === " ") event.preventDefault();
    if (!action || (isField && !["ArrowUp", "ArrowDown"].includes(event.key))) return;
    event.preventDefault();
    if (!(event.repeat && event.key === " ")) action[1]();
  }

  for (const [id, [, act]] of Object.entries(actions)) byId(id).addEventListener("click", act);
  document.addEventListener("keydown", onKey);
  // Firefox clicks the focused control when Space is let go.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  byId("picture").addEventListener("lookaway", pause); // or the next step would pull the view back
  byId("way-back").addEventListener("click", () => {
    go(step);
    window.scrollTo(0, 0); // to the step's sentence
  });
  // Leaving a field goes to the typed step, which would move the picture in the middle of a click
  // on it. So the field keeps the focus until the click is over. If the click chose a step, the
  // typed text is gone by then.
  byId("view").addEventListener("mousedown", (event) => typed.size && event.preventDefault());
  byId("view").addEventListener("click", () => boxes.forEach((box) => box.blur()));
  window.addEventListener("hashchange", () => goToAddress(location.hash));
  window.addEventListener("pageshow", showPlace); // after Back, to replace the values that the browser restored

  byId("leap-back").textContent = `\u00ab ${view.leapName}`;
  byId("back").textContent = `\u2039 ${view.stepName}`;
  byId("forward").textContent = `${view.stepName} \u203a`;
  byId("leap-forward").textContent = `${view.leapName} \u00bb`;
  byId("play").ariaDisabled = first === last;
  byId("way-back").textContent = `Back to the ${view.stepName.toLowerCase()}`;
  startSlider(first, last, go);
  goToAddress(openingAddress());
  return go;
}
