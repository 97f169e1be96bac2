// Pans and zooms the picture. The picture lies in a box that scrolls, so the browser itself pans
// it under a finger.
//
// A second tap may repeat or correct the first, so no tap moves what is under the finger. A tap on
// the picture never pans it, and a tap beside the picture never scrolls the page.
//
// A point is { x, y } in the units of the picture's viewBox. The scale is CSS pixels per unit.

const READABLE_PIXELS = 10; // smaller text needs Zoom
const COMFORTABLE_PIXELS = 12; // Zoom makes text at least this large
const LEAST_ZOOM_FACTOR = 1.6; // for a picture that can be read without Zoom
const SURROUNDINGS = 80; // units kept in view around a point: a tile's neighbours, or a cell's outline
const SLACK = 0.3; // how far a step may be from the middle before the view follows it: see centreOn

// `textSize` is the font size, in units, of the smallest text that a reader needs. `onView` is told
// which rectangle of the picture is in view, and the scale, whenever either changes. `onPick` is
// told which element of the picture was clicked.
//
// The box gets a "lookaway" event when the reader starts to look at something else in the picture.
function startCamera({ textSize, onView, onPick }) {
  const [left, top, width, height] = picture.getAttribute("viewBox").split(" ").map(Number);
  const [box, zoom] = [byId("picture"), byId("zoom")];
  const comfortableScale = COMFORTABLE_PIXELS / textSize;
  let scale = 1;
  let hasChosenZoom = false; // once the reader has set Zoom, the page never changes it
  let chosenScale = null; // from the wheel or a pinch
  let current = { x: left, y: top, textSize }; // where the current step happens
  let target = current; // the same, or the point that the reader asked to see
  let pannedTo = null; // the middle of the view, if the reader has panned away from the target
  let boxSize = "";
  let isPicking = false;

  const scaleOfWhole = () => Math.min(box.clientWidth / width, box.clientHeight / height);
  const boxSizeNow = () => `${box.clientWidth} ${box.clientHeight}`;
  const lookAway = () => box.dispatchEvent(new Event("lookaway"));

  // The point of the picture that is at (x, y) in the window.
  function pointAt(x, y) {
    const drawn = picture.getBoundingClientRect();
    return { x: left + (x - drawn.left) / scale, y: top + (y - drawn.top) / scale };
  }

  // Pans, so that a point of the picture comes to (x, y) in the window.
  function bring(point, x, y) {
    const now = pointAt(x, y);
    box.scrollBy((point.x - now.x) * scale, (point.y - now.y) * scale);
    noteView();
  }

  function noteView() {
    const { x, y } = pointAt(box.getBoundingClientRect().left, box.getBoundingClientRect().top);
    const [w, h] = [box.clientWidth / scale, box.clientHeight / scale];
    const middle = { x: x + w / 2, y: y + h / 2 };
    const margin = Math.min(30, w / 8, h / 8); // a cell or tile that is nearer the edge is cut off
    const shows = (point) => Math.abs(point.x - middle.x) < w / 2 - margin && Math.abs(point.y - middle.y) < h / 2 - margin;
    // When the box changes size, the browser scrolls it before onResize runs. That is not a pan.
    if (boxSize === boxSizeNow()) pannedTo = shows(target) ? null : middle;
    onView(x, y, w, h, scale);
    byId("way-back").hidden = !zoom.checked || shows(current);
  }

  function setScale() {
    const whole = scaleOfWhole();
    if (!hasChosenZoom) zoom.checked = whole * current.textSize < READABLE_PIXELS;
    // Zoom must also make a visible difference to a picture that can be read without it.
    const least = whole * textSize < READABLE_PIXELS ? whole : LEAST_ZOOM_FACTOR * whole;
    const usual = Math.max(least, COMFORTABLE_PIXELS / current.textSize);
    scale = zoom.checked ? Math.max(whole, chosenScale ?? usual) : whole;
    picture.style.width = `${width * scale}px`;
    // The box must scroll by a whole number of pixels. If a fraction of one is left at the bottom,
    // Chromium gives the next swipe to the box and not to the page.
    const boxHeight = box.getBoundingClientRect().height;
    picture.style.height = `${boxHeight + Math.round(height * scale - boxHeight)}px`;
    box.classList.toggle("zoomed", zoom.checked);
  }

  // Pans a point to the middle, unless it is already within `slack` of the middle. Slack is a
  // fraction of the box's width or height.
  function centreOn(point, slack = 0) {
    if (!scaleOfWhole()) return; // the page is in a hidden frame
    setScale();
    const { x, y, width: w, height: h } = box.getBoundingClientRect();
    const middle = pointAt(x + w / 2, y + h / 2);
    function along(axis, span) {
      const allowed = Math.min((slack * span) / scale, span / scale / 2 - SURROUNDINGS);
      return Math.abs(middle[axis] - point[axis]) < allowed ? middle[axis] : point[axis];
    }
    bring({ x: along("x", w), y: along("y", h) }, x + w / 2, y + h / 2);
  }

  function zoomTo(wantedScale, point, x, y) {
    lookAway();
    hasChosenZoom = true;
    chosenScale = Math.min(wantedScale, 4 * Math.max(scaleOfWhole(), comfortableScale));
    zoom.checked = chosenScale > scaleOfWhole();
    setScale();
    bring(point, x, y);
  }

  function onWheel(event) {
    const zooms = event.ctrlKey || event.metaKey; // a pinch on a touchpad arrives as small steps with Ctrl
    if (!zooms && !zoom.checked) return; // the browser scrolls the page
    if (!zooms && (Math.abs(event.deltaX) > Math.abs(event.deltaY) || event.shiftKey)) return lookAway(); // the browser pans
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    if (!zooms) return window.scrollBy(0, pixels); // the browser would scroll the box, and not the page
    const factor = Math.exp(clamp(-pixels * 0.01, -0.25, 0.25));
    zoomTo(scale * factor, pointAt(event.clientX, event.clientY), event.clientX, event.clientY);
  }

  let pinch = null;
  function onTouch(event) {
    if (event.type === "touchstart") pinch = null;
    else if (!pinch && zoom.checked) lookAway(); // the browser pans
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [a, b] = event.touches;
    const [x, y] = [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
    const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    pinch ??= { point: pointAt(x, y), scalePerPixel: scale / spread };
    zoomTo(pinch.scalePerPixel * spread, pinch.point, x, y);
  }

  let drag = null;
  function onMouseDown({ clientX: x, clientY: y, target: pressed }) {
    drag = { x, y, pressed, point: pointAt(x, y) };
    lookAway();
  }

  function onMouseMove(event) {
    if (!drag || !(event.buttons & 1)) return;
    drag.hasMoved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > DRAG_PIXELS;
    if (drag.hasMoved) bring(drag.point, event.clientX, event.clientY);
  }

  // A drag ends in a click event too. And a click that slips off a tile means the tile that was pressed.
  function onClick(event) {
    if (drag?.hasMoved) return event.stopPropagation();
    isPicking = true;
    onPick?.(drag?.pressed ?? event.target);
    isPicking = false;
  }

  function onResize() {
    document.documentElement.style.setProperty("--pinned-height", `${byId("view").clientHeight}px`);
    boxSize = boxSizeNow();
    centreOn(pannedTo ?? target);
  }

  box.addEventListener("mousedown", onMouseDown, true);
  window.addEventListener("mousemove", onMouseMove);
  box.addEventListener("click", onClick);
  // The click event follows mouseup at once, so the drag is forgotten only after a timeout.
  window.addEventListener("mouseup", () => setTimeout((ended) => drag === ended && (drag = null), 0, drag));
  box.addEventListener("wheel", onWheel, { passive: false });
  for (const kind of ["touchstart", "touchmove"]) box.addEventListener(kind, onTouch, { passive: false });
  box.addEventListener("scroll", noteView);
  zoom.addEventListener("change", () => {
    lookAway();
    [hasChosenZoom, chosenScale] = [true, null];
    centreOn(target);
  });
  new ResizeObserver(onResize).observe(box);

  return {
    // Keeps the current step in view. Its point may have a `textSize` that is smaller than usual.
    follow(point) {
      current = target = { textSize, ...point };
      if (isPicking) noteView();
      else centreOn(point, SLACK);
    },
    // Shows another point, until the next step.
    lookAt(point) {
      lookAway();
      target = point;
      centreOn(point);
    },
  };
}
