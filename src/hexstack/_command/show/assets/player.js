// The buttons, the slider, the fields, the keys, the address and the clock.
//
// A view gives its steps, `first` to `last`, and these:
//   draw(step)            shows a step, and returns its heading
//   look()                brings that step into view, large enough to read
//   leap(step, sign)      the step that is one turn or ring away
//   fields                [{ id, name, digits, unnamed }], whose values name a step, also in the
//                         address; `unnamed` is the value where an address leaves that field out
//   valuesOf(step)        those values
//   stepOf(values)        from BigInts, the step; or undefined, and `range` then says what there is
//
// Returns a function that goes to a step.
function startPlayer(view) {
  const { first, last, fields } = view;
  const slider = byId("slider");
  const boxes = fields.map(makeField);
  let step = view.opening;
  let heading = "";
  const typed = new Set(); // the fields that were edited, until the focus leaves all of them
  let leaps = []; // so that a leap the other way undoes one, whatever was rounded or cut short
  let timer = null;

  function makeField({ id, name, digits }) {
    const box = place(element("input", ""), { id, type: "text", inputmode: "numeric", autocomplete: "off" });
    box.style.width = `calc(${digits}ch + 0.8rem)`;
    box.addEventListener("focus", () => box.select());
    box.addEventListener("blur", (event) => typed.size && goToTyped(boxes.includes(event.relatedTarget)));
    box.addEventListener("input", () => {
      pause();
      typed.add(box);
      showHeading();
    });
    byId("fields").append(element("label", "", `${name} `, box));
    return box;
  }

  // A field that is being edited keeps what was typed, though the game may have no such move.
  function showPlace() {
    // Safari puts the default values back after Back.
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
    slider.ariaValueText = heading = withCommas(view.draw(step));
    showHeading();
    writeAddress(`#${view.valuesOf(step).map((value, i) => `${fields[i].name.toLowerCase()}=${value}`).join("&")}`);
  }

  // A refusal takes the heading's place until the next edit or step.
  function showHeading(refusal) {
    byId("where").classList.toggle("refused", Boolean(refusal));
    say(byId("where"), refusal ? withCommas(refusal) : heading);
  }

  function stepNamedBy(texts) {
    const numbers = texts.map((text) => `${text}`.normalize("NFKC").trim());
    if (!numbers.every((text) => /^(\d+|\d{1,3}(,\d{3})+)$/.test(text))) return undefined;
    return view.stepOf(numbers.map((text) => BigInt(text.replaceAll(",", ""))));
  }

  function goToAddress(hash) {
    const pairs = new URLSearchParams(hash.slice(1));
    const given = fields.map(({ name }) => pairs.get(name.toLowerCase()));
    const wanted = given.some((text) => text !== null) ? stepNamedBy(given.map((text, i) => text ?? fields[i].unnamed)) : step;
    go(wanted ?? step);
    if (wanted === undefined) showHeading(view.range);
  }

  function goToTyped(isStillTyping) {
    const now = view.valuesOf(step);
    const wanted = stepNamedBy(boxes.map((box, i) => box.value.trim() || now[i]));
    if (!isStillTyping) typed.clear();
    leaps = [];
    show(wanted ?? step);
    if (wanted === undefined) showHeading(view.range);
    else view.look();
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

  function go(wanted) {
    pause();
    if (wanted !== step) leaps = [];
    typed.clear();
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

  // The keys mean the same whichever control has the focus, but for a field. Enter works a control.
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const isField = boxes.includes(event.target);
    const action = Object.values(actions).find(([key]) => key === event.key);
    // A held key would turn Play or Zoom on and off.
    if (event.key === "Enter" && event.repeat && ["play", "zoom"].includes(event.target.id)) return event.preventDefault();
    if (event.key === "Escape") go(step);
    if (["Enter", "Escape"].includes(event.key) && isField) event.target.blur();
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
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  window.addEventListener("hashchange", () => goToAddress(location.hash));
  window.addEventListener("pageshow", showPlace); // after Back, over what the browser restored

  byId("leap-back").textContent = `\u00ab ${view.leapName}`;
  byId("back").textContent = `\u2039 ${view.stepName}`;
  byId("forward").textContent = `${view.stepName} \u203a`;
  byId("leap-forward").textContent = `${view.leapName} \u00bb`;
  byId("play").ariaDisabled = first === last;
  place(slider, { min: first, max: last });
  goToAddress(openingAddress());
  return go;
}
