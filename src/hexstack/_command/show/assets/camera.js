// Shows the whole picture, or a part that follows a point. A scale is CSS pixels for a unit.

// Zoom starts on wherever the whole picture would be below the `readable` scale.
function startCamera({ readable, onView }) {
  const [left, top, width, height] = picture.getAttribute("viewBox").split(" ").map(Number);
  const zoom = byId("zoom");
  let isChosen = false;
  let focus = { x: left, y: top };
  let centre = null;

  // The view stays while the focus is well inside it, and never leaves the picture.
  function along(now, wanted, span, start, length) {
    const kept = now !== undefined && Math.abs(now - wanted) < span * 0.3 ? now : wanted;
    return span >= length ? start + length / 2 : clamp(kept, start + span / 2, start + length - span / 2);
  }

  function frame() {
    const screen = picture.getBoundingClientRect();
    const whole = Math.min(screen.width / width, screen.height / height);
    if (!whole) return;
    if (!isChosen) zoom.checked = whole < readable;
    const scale = zoom.checked ? Math.max(1.6 * whole, 1.2 * readable, focus.readable ?? 0) : whole;
    const [w, h] = [screen.width / scale, screen.height / scale];
    centre = {
      x: along(centre?.x, focus.x, w, left, width),
      y: along(centre?.y, focus.y, h, top, height),
    };
    const view = [centre.x - w / 2, centre.y - h / 2, w, h];
    if (view.join(" ") === picture.getAttribute("viewBox")) return;
    picture.setAttribute("viewBox", view.join(" "));
    onView(...view, scale);
  }

  zoom.addEventListener("change", () => {
    isChosen = true;
    centre = null;
    frame();
  });
  new ResizeObserver(frame).observe(byId("picture"));
  return function follow(point) {
    focus = point;
    frame();
  };
}
