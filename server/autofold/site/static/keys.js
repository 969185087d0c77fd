// The keys that the page's help lists.
"use strict";

const RATIO_STEP = 10;

/** @type {Record<string, () => void>} */
const shortcuts = {
  "/": () => search.select(),
  "?": () => byId("help", HTMLElement).click(),
  t: () => byId("theme", HTMLElement).click(),
  o: () => byId("home", HTMLElement).click(),
  n: () => stepFile(1),
  p: () => stepFile(-1),
  j: () => stepFold(1),
  k: () => stepFold(-1),
  s: () => adjust({ scorer: site.scorers[(site.scorers.indexOf(address.scorer) + 1) % site.scorers.length] }),
  "-": () => adjust({ ratio: Math.max(0, address.ratio - RATIO_STEP) }),
  "+": () => adjust({ ratio: Math.min(100, address.ratio + RATIO_STEP) }),
  "=": () => shortcuts["+"]?.(),
};

document.addEventListener("keydown", (event) => {
  const shortcut = shortcuts[event.key];
  if (!shortcut || event.ctrlKey || event.metaKey || event.altKey || event.target === search) return;
  event.preventDefault();
  shortcut();
});

/** @param {number} step */
function stepFile(step) {
  const file = site.paths[(places.get(address.file) ?? -1) + step];
  if (file) location.hash = addressOf({ file });
}

/** @param {number} step */
function stepFold(step) {
  /** @type {NodeListOf<HTMLElement>} */
  const found = listingHolder.querySelectorAll('[data-fold="collapsed"]:not([hidden]) > button, button:focus');
  const stops = [...found];
  const focused = stops.findIndex((stop) => stop === document.activeElement);
  const top = listingHolder.getBoundingClientRect().top;
  const next = focused < 0 ? stops.find((stop) => stop.getBoundingClientRect().top >= top) : stops[focused + step];
  next?.focus();
}
