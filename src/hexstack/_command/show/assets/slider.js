// The slider, made safe for a finger that only wants to scroll the page.
//
// A browser's own slider jumps as soon as it is touched, before the finger has shown which way it
// is going. So on a touch screen, page.css makes the slider ignore the pointer, and the track around
// the slider acts in its place, on a tap or a sideways drag only.

const THUMB_PIXELS = 16;

// Calls `go` with each step that the reader picks, and `pause` as soon as the slider is held.
function startSlider(first, last, go, pause) {
  const [slider, track] = [place(byId("slider"), { min: first, max: last }), byId("track")];
  let press = null;

  function goToPointer(event) {
    const { left, width } = slider.getBoundingClientRect();
    const fraction = (event.clientX - left - THUMB_PIXELS / 2) / (width - THUMB_PIXELS);
    go(first + Math.round(fraction * (last - first)));
  }

  slider.addEventListener("input", () => go(slider.valueAsNumber));
  slider.addEventListener("pointerup", () => slider.blur()); // or Page Down would move it, and not scroll
  track.addEventListener("click", (event) => event.target === track && goToPointer(event));
  track.addEventListener("pointerdown", (event) => {
    pause();
    if (event.target !== track || event.button) return;
    press = { x: event.clientX, y: event.clientY };
    track.setPointerCapture(event.pointerId);
  });
  track.addEventListener("pointermove", (event) => {
    if (!press) return;
    press.isDrag ||= Math.abs(event.clientX - press.x) > Math.max(DRAG_PIXELS, Math.abs(event.clientY - press.y));
    if (press.isDrag) goToPointer(event);
  });
  for (const kind of ["pointerup", "pointercancel"]) track.addEventListener(kind, () => (press = null));
}
