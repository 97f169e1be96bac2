// Keeps the page's place in its address.
//
// Browsers drop changes to the address that come too fast: Safari takes 100 in 30 seconds. So after
// a burst, changes wait their turn. One that is still waiting at a reload is handed over in storage.

const ADDRESS_BURST = 30;
const ADDRESS_INTERVAL = 500;
let wantedAddress = null;
let addressTimer = null;
let addressDebt = 0; // the time at which a whole burst is allowed again

function writeAddress(hash) {
  wantedAddress = hash;
  if (addressTimer !== null || hash === location.hash) return;
  const wait = addressDebt - ADDRESS_BURST * ADDRESS_INTERVAL - performance.now();
  if (wait > 0) {
    addressTimer = setTimeout(() => {
      addressTimer = null;
      writeAddress(wantedAddress);
    }, wait);
    return;
  }
  addressDebt = Math.max(addressDebt, performance.now()) + ADDRESS_INTERVAL;
  ifAllowed(() => history.replaceState(null, "", hash));
}

function openingAddress() {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return (isReload && ifAllowed(() => sessionStorage.getItem(location.href))) || location.hash;
}

// In a notebook's frame, neither the address nor the storage is the page's own.
function ifAllowed(act) {
  try {
    return act();
  } catch {
    return null;
  }
}

window.addEventListener("pagehide", () => ifAllowed(() => sessionStorage.setItem(location.href, wantedAddress)));
