// Pans and zooms the picture. It lies in a box that scrolls, so the browser does the panning by
// touch. A scale is CSS pixels for a unit of the picture.

const READABLE_PIXELS = 10;
const COMFORTABLE_PIXELS = 12;

// `textSize` is that of the smallest text that must be read, in units. Zoom starts on wherever the
// whole picture would show it too small.
function startCamera({ textSize, onView }) {
  const [left, top, width, height] = picture.getAttribute("viewBox").split(" ").map(Number);
  const [box, zoom] = [byId("picture"), byId("zoom")];
  const comfortable = COMFORTABLE_PIXELS / textSize;
  let scale = 1;
  let isChosen = false; // whether the reader has decided on Zoom
  let ownScale = null; // from the wheel or a pinch
  let focus = { x: left, y: top };
  let kept = null; // what the reader is looking at, for when the box changes its size
  let size = "";

  const whole = () => Math.min(box.clientWidth / width, box.clientHeight / height);
  const sizeNow = () => `${box.clientWidth} ${box.clientHeight}`;

  // The point of the picture that is at a place in the window.
  function pointAt(x, y) {
    const drawn = picture.getBoundingClientRect();
    return { x: left + (x - drawn.left) / scale, y: top + (y - drawn.top) / scale };
  }

  function bring(point, x, y) {
    const now = pointAt(x, y);
    box.scrollBy((point.x - now.x) * scale, (point.y - now.y) * scale);
    tellView();
  }

  function tellView() {
    const { x, y } = pointAt(box.getBoundingClientRect().left, box.getBoundingClientRect().top);
    const [w, h] = [box.clientWidth / scale, box.clientHeight / scale];
    const showsFocus = focus.x >= x && focus.x <= x + w && focus.y >= y && focus.y <= y + h;
    // A new size makes the browser scroll the box, before the observer hears of it.
    if (size === sizeNow()) kept = showsFocus ? null : { x: x + w / 2, y: y + h / 2 };
    onView(x, y, w, h, scale);
  }

  function resize() {
    const isReadable = whole() * textSize >= READABLE_PIXELS;
    if (!isChosen) zoom.checked = !isReadable;
    const usual = Math.max(isReadable ? 1.6 * whole() : comfortable, COMFORTABLE_PIXELS / (focus.textSize ?? textSize));
    scale = zoom.checked ? Math.max(whole(), ownScale ?? usual) : whole();
    picture.style.width = `${width * scale}px`;
    picture.style.height = `${height * scale}px`;
    box.classList.toggle("zoomed", zoom.checked);
  }

  // The view stays while the point is well inside it.
  function frame(point, slack) {
    if (!whole()) return;
    resize();
    const { x, y, width: w, height: h } = box.getBoundingClientRect();
    const centre = pointAt(x + w / 2, y + h / 2);
    const along = (axis, span) => (Math.abs(centre[axis] - point[axis]) * scale < span * slack ? centre : point)[axis];
    bring({ x: along("x", w), y: along("y", h) }, x + w / 2, y + h / 2);
  }

  function zoomTo(wanted, point, x, y) {
    isChosen = true;
    ownScale = Math.min(wanted, 4 * Math.max(whole(), comfortable));
    zoom.checked = ownScale > whole();
    resize();
    bring(point, x, y);
  }

  function onWheel(event) {
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY) || event.shiftKey) return; // the browser pans
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    const factor = Math.exp(clamp(-pixels * (event.ctrlKey ? 0.01 : 0.002), -0.4, 0.4));
    zoomTo(scale * factor, pointAt(event.clientX, event.clientY), event.clientX, event.clientY);
  }

  let pinch = null;
  function onTouch(event) {
    if (event.touches.length !== 2) return (pinch = null);
    if (event.cancelable) event.preventDefault();
    const [a, b] = event.touches;
    const [x, y] = [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
    const spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    pinch ??= { point: pointAt(x, y), scaleAPixel: scale / spread };
    zoomTo(pinch.scaleAPixel * spread, pinch.point, x, y);
  }

  let drag = null;
  function onDrag(event) {
    if (!drag || !(event.buttons & 1)) return;
    drag.hasMoved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 4;
    if (drag.hasMoved) bring(drag.point, event.clientX, event.clientY);
  }

  box.addEventListener("mousedown", ({ clientX: x, clientY: y }) => (drag = { x, y, point: pointAt(x, y) }), true);
  window.addEventListener("mousemove", onDrag);
  // The click that ends a drag is no click. It comes straight after the button is let go.
  box.addEventListener("click", (event) => drag?.hasMoved && event.stopPropagation(), true);
  window.addEventListener("mouseup", () => setTimeout((ended) => drag === ended && (drag = null), 0, drag));
  box.addEventListener("wheel", onWheel, { passive: false });
  for (const kind of ["touchstart", "touchmove", "touchend"]) box.addEventListener(kind, onTouch, { passive: false });
  box.addEventListener("scroll", tellView);
  zoom.addEventListener("change", () => {
    [isChosen, ownScale] = [true, null];
    frame(focus, 0);
  });
  new ResizeObserver(() => {
    size = sizeNow();
    frame(kept ?? focus, 0);
  }).observe(box);

  return {
    follow(point) {
      focus = point;
      frame(point, 0.3);
    },
    lookAt(point = focus) {
      focus = point;
      if (scale * textSize < READABLE_PIXELS) [zoom.checked, ownScale] = [true, null];
      frame(point, 0);
    },
  };
}
