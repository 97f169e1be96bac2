// Keeps the current step in the page's address, so that a reload or a bookmark returns to it.
//
// Browsers drop changes to the address that come too fast: Safari allows 100 in 30 seconds. So the
// changes are rate limited: a burst is written at once, and after that one change per interval. If
// the page is reloaded while a change is still waiting, sessionStorage carries that change over.

const ADDRESS_BURST = 30;
const ADDRESS_INTERVAL = 500; // milliseconds
let wantedAddress = null;
let addressTimer = null;
let nextFullBurst = 0; // the time at which a whole burst is allowed again

function writeAddress(hash) {
  wantedAddress = hash;
  if (addressTimer !== null || hash === location.hash) return;
  const wait = nextFullBurst - ADDRESS_BURST * ADDRESS_INTERVAL - performance.now();
  if (wait > 0) {
    addressTimer = setTimeout(() => {
      addressTimer = null;
      writeAddress(wantedAddress);
    }, wait);
    return;
  }
  nextFullBurst = Math.max(nextFullBurst, performance.now()) + ADDRESS_INTERVAL;
  ifAllowed(() => history.replaceState(null, "", hash));
}

function openingAddress() {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return (isReload && ifAllowed(() => sessionStorage.getItem(location.href))) || location.hash;
}

// Inside a notebook's iframe, the browser may forbid the use of the address and of the storage.
function ifAllowed(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

window.addEventListener("pagehide", () => ifAllowed(() => sessionStorage.setItem(location.href, wantedAddress)));
