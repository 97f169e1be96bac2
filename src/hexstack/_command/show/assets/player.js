// The player that both pages share: the buttons, the fields, the keys and the timer for Play.
//
// A step is one move of a game, or one tile of the spiral. Each page describes itself in a `view`:
//   first, last, opening  the range of steps, and the step at which the page opens
//   draw(step)            shows a step, and returns its heading
//   leap(step, sign)      the step that is one turn or ring before (-1) or after (+1), or `step` if none is
//   stepName, leapName    the words on the buttons, such as "Move" and "Turn"
//   fields                the numbers that name a step, both on the page and in its address:
//     id, name, digits      the field's element id, label and width
//     refusal(values)       the message for a value that no step has, given the nearest step's values
//     ifMissing             its value when an address leaves it out
//   valuesOf(step)        the fields' values at a step
//   stepOf(values)        the step that is nearest to these values, which are BigInts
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
  let hasPointedAtSpeed = false; // whether Speed got the focus from the pointer, not from Tab
  let hadSeenRefusal = false; // whether a refusal was showing before the latest press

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
    for (const id of ["last", "forward"]) byId(id).ariaDisabled = step === last;
    byId("leap-forward").ariaDisabled = view.leap(step, 1) === step;
    showPlace();
    slider.ariaValueText = heading = view.draw(step);
    showHeading();
    writeAddress(`#${view.valuesOf(step).map((value, i) => `${fields[i].name.toLowerCase()}=${value}`).join("&")}`);
  }

  // A refusal's message replaces the heading until the next edit or step.
  function showHeading(refusal) {
    for (const box of boxes) box.ariaInvalid = box === refusal?.box && typed.has(box);
    byId("where").classList.toggle("refused", Boolean(refusal));
    say(byId("where"), refusal?.message ?? heading);
  }

  // Reads the reader's text for each field, or its default where the text is null. Gives the step
  // that they name, or else a refusal. A default may be changed to fit, but a text never is.
  function read(texts, defaults) {
    const values = texts.map((text, i) => {
      const digits = `${text ?? defaults[i]}`.normalize("NFKC").trim();
      return /^(\d+|\d{1,3}(,\d{3})+)$/.test(digits) ? BigInt(digits.replaceAll(",", "")) : -1n;
    });
    const wanted = view.stepOf(values);
    const nearest = view.valuesOf(wanted);
    const bad = texts.findIndex((text, i) => text !== null && values[i] !== BigInt(nearest[i]));
    return bad < 0 ? { wanted } : { refusal: { box: boxes[bad], message: fields[bad].refusal(nearest) } };
  }

  function goToAddress(hash) {
    const pairs = new URLSearchParams(hash.slice(1));
    const given = fields.map(({ name }) => pairs.get(name.toLowerCase()));
    const namesAStep = given.some((text) => text !== null);
    const { wanted, refusal } = namesAStep ? read(given, fields.map(({ ifMissing }) => ifMissing)) : {};
    go(wanted ?? step);
    showHeading(refusal);
  }

  // Returns the field whose text was refused, if there is one. That text stays, to be corrected.
  function goToTyped({ isStillTyping }) {
    const texts = boxes.map((box) => (typed.has(box) && box.value.trim() ? box.value : null));
    const { wanted, refusal } = read(texts, view.valuesOf(step));
    if (refusal) showHeading(refusal);
    else go(wanted, { isStillTyping });
    return refusal?.box;
  }

  // Every control acts through this, and so starts from the typed step. If that step is refused, the
  // control does nothing, unless the reader had seen the refusal and chose to leave the text behind.
  function afterTyping(act) {
    return (value) => {
      if (typed.size && goToTyped({ isStillTyping: false }) && !hadSeenRefusal) showPlace();
      else act(value);
    };
  }

  function onPress(event) {
    if (!event.repeat) hadSeenRefusal = byId("where").classList.contains("refused");
    if (event.type === "pointerdown") hasPointedAtSpeed = byId("speed").contains(event.target);
    if (event.key === "Tab") hasPointedAtSpeed = false;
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

  // The keys mean the same whichever control has the focus, except that a field keeps those that it
  // needs, and so does Speed if Tab led there. Space plays or pauses, so Enter is what presses a
  // button or ticks Zoom.
  const FIELD_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End", " "];
  const LIST_KEYS = ["ArrowUp", "ArrowDown", "Home", "End"];
  function onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const isField = boxes.includes(event.target);
    const action = Object.values(actions).find(([key]) => key === event.key);
    // A held key would turn Play or Zoom on and off.
    if (event.key === "Enter" && event.repeat && ["play", "zoom"].includes(event.target.id)) return event.preventDefault();
    // Picking the same speed again fires no event, so Speed loses the focus at the next key instead.
    if (event.target.id === "speed" && hasPointedAtSpeed) {
      event.target.blur();
      if (event.key.startsWith("Page")) event.preventDefault(); // or it would still choose a speed
    }
    if (event.key === "Escape") go(step);
    if (event.key === "Escape" && isField) event.target.blur();
    if (event.key === "Enter" && isField) onEnterIn(event.target);
    if (event.key === "Enter" && event.target.type === "checkbox") event.target.click();
    if (isField && event.key === " ") event.preventDefault();
    if (!action || (isField && FIELD_KEYS.includes(event.key))) return;
    if (document.activeElement.id === "speed" && LIST_KEYS.includes(event.key)) return;
    event.preventDefault();
    if (!(event.repeat && event.key === " ")) afterTyping(action[1])();
  }

  for (const [id, [, act]] of Object.entries(actions)) byId(id).addEventListener("click", afterTyping(act));
  for (const kind of ["pointerdown", "keydown"]) window.addEventListener(kind, onPress, true);
  document.addEventListener("keydown", onKey);
  // Firefox clicks the focused control when Space is let go.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  byId("picture").addEventListener("lookaway", pause); // or the next step would pull the view back
  byId("way-back").addEventListener("click", afterTyping(() => go(step)));
  byId("way-back").addEventListener("click", () => window.scrollTo(0, 0)); // to the step's sentence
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
  startSlider(first, last, afterTyping(go), pause);
  goToAddress(openingAddress());
  return afterTyping(go);
}
