// The buttons, the slider, the fields, the keys, the address and the clock.
//
// A view gives its steps, `first` to `last`, and these:
//   draw(step)            shows a step, and returns its heading
//   leap(step, sign)      the step that is one turn or ring away
//   fields                [{ id, name, digits }], whose values name a step, also in the address
//   valuesOf(step)        those values
//   stepOf(values)        from BigInts, the step; or undefined, and `range` then says what there is
//
// Returns a function that goes to a step.
function startPlayer(view) {
  const { first, last, fields } = view;
  const slider = byId("slider");
  const boxes = fields.map(makeField);
  let step = view.opening;
  let stepBeforeTyping = step;
  let leaps = []; // so that a leap the other way undoes one, whatever was rounded or cut short
  let timer = null;
  let addressTimer = null;

  function makeField({ id, name, digits }) {
    const box = place(element("input", ""), { id, type: "text", inputmode: "numeric", autocomplete: "off" });
    box.style.width = `calc(${digits}ch + 0.8rem)`;
    box.addEventListener("focus", () => {
      if (box.ariaInvalid !== "true") go(step);
      box.select();
    });
    box.addEventListener("input", goToTyped);
    byId("fields").append(element("label", "", `${name} `, box));
    return box;
  }

  function show(wanted, typedBox) {
    step = clamp(wanted, first, last);
    slider.value = step;
    for (const id of ["first", "leap-back", "back"]) byId(id).ariaDisabled = step === first;
    for (const id of ["last", "leap-forward", "forward"]) byId(id).ariaDisabled = step === last;
    view.valuesOf(step).forEach((value, i) => {
      if (boxes[i] !== typedBox) boxes[i].value = value;
      boxes[i].ariaInvalid = false;
    });
    document.body.classList.remove("refused");
    slider.ariaValueText = byId("where").textContent = view.draw(step);
    // Browsers limit how often the address may change.
    if (timer === null) writeAddress();
    else addressTimer ??= setTimeout(writeAddress, 500);
  }

  function writeAddress() {
    clearTimeout(addressTimer);
    addressTimer = null;
    const pairs = view.valuesOf(step).map((value, i) => `${fields[i].name.toLowerCase()}=${value}`);
    try {
      history.replaceState(null, "", `#${pairs.join("&")}`);
    } catch {
      // In a notebook's frame the address is not the page's own.
    }
  }

  function stepNamedBy(texts) {
    const digits = texts.map((text) => (text ?? "").normalize("NFKC").trim());
    return digits.every((text) => /^\d+$/.test(text)) ? view.stepOf(digits.map(BigInt)) : undefined;
  }

  function goToAddress() {
    const pairs = new URLSearchParams(location.hash.slice(1));
    go(stepNamedBy(fields.map(({ name }) => pairs.get(name.toLowerCase()))) ?? step);
  }

  function goToTyped(event) {
    const wanted = stepNamedBy(boxes.map((box) => box.value));
    leaps = [];
    show(wanted ?? stepBeforeTyping, event.target);
    if (wanted !== undefined || !event.target.value.trim()) return;
    event.target.ariaInvalid = true;
    document.body.classList.add("refused");
    byId("where").textContent = view.range;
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
    timer = setTimeout(tick, byId("speed").value);
    byId("play").textContent = "Pause";
    show(next);
  }

  function go(wanted) {
    pause();
    if (wanted !== step) leaps = [];
    show(wanted);
    stepBeforeTyping = step;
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

  // The keys mean the same whichever control has the focus, but for a field. Enter works a control.
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const isField = boxes.includes(event.target);
    const action = Object.values(actions).find(([key]) => key === event.key);
    if (event.key === "Enter" && isField) event.target.blur();
    if (event.key === "Enter" && event.target.type === "checkbox") event.target.click();
    if (isField && event.key === " ") event.preventDefault();
    if (!action || (isField && !["ArrowUp", "ArrowDown"].includes(event.key))) return;
    event.preventDefault();
    action[1]();
  }

  for (const [id, [, act]] of Object.entries(actions)) byId(id).addEventListener("click", act);
  document.addEventListener("keydown", onKey);
  // Firefox clicks the focused control when Space is let go.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  window.addEventListener("hashchange", goToAddress);
  window.addEventListener("pageshow", () => go(step)); // after Back, over what the browser restored

  byId("leap-back").textContent = `\u00ab ${view.leapName}`;
  byId("back").textContent = `\u2039 ${view.stepName}`;
  byId("forward").textContent = `${view.stepName} \u203a`;
  byId("leap-forward").textContent = `${view.leapName} \u00bb`;
  byId("play").ariaDisabled = first === last;
  place(slider, { min: first, max: last });
  goToAddress();
  return go;
}
