// Keeps the reader's place on the page when a phone is turned.
//
// The browser tries to do that too, but does not know that the pinned picture hides what is under
// it. It has already scrolled by the time of the resize event, so the place is noted beforehand.

const upright = matchMedia("(orientation: portrait)");
let reading = { isUpright: upright.matches, offset: 0 };

function keepReadingPlace() {
  if (upright.matches !== reading.isUpright) window.scrollTo(0, reading.offset);
  // If the panel is still partly in view, the place is the top, where its controls can be seen.
  reading = { isUpright: upright.matches, offset: scrollY < byId("panel").offsetHeight ? 0 : scrollY };
}

for (const kind of ["scroll", "resize"]) window.addEventListener(kind, keepReadingPlace);
