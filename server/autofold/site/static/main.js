// Keeps the page and its address in step.
/* exported adjust */
"use strict";

const slider = byId("ratio", HTMLInputElement);
const scorerChoice = byId("scorer", HTMLSelectElement);
let address = readAddress({ ratio: site.ratio, scorer: site.scorers[0] });

addEventListener("hashchange", followAddress);
// Browsers limit how often an address may change, so a drag records only where it ends.
slider.addEventListener("input", () => adjust({ ratio: slider.valueAsNumber }, false));
slider.addEventListener("change", recordAddress);
scorerChoice.addEventListener("change", () => adjust({ scorer: scorerChoice.value }));
listingHolder.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLAnchorElement)) return;
  address.line = Number(target.dataset.number);
  shown?.listing.mark(address.line - 1);
  recordAddress();
});
byId("theme", HTMLElement).addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});
followAddress();

/**
 * @param {Partial<Address>} change
 * @param {boolean} isFinal
 */
function adjust(change, isFinal = true) {
  if (!address.file) return;
  Object.assign(address, change);
  showControls();
  refold(address);
  if (isFinal) recordAddress();
}

function followAddress() {
  const followed = (address = readAddress(address));
  const { file } = followed;
  byId("overview", HTMLElement).hidden = file !== "";
  byId("file", HTMLElement).hidden = file === "";
  document.title = `${file ? `${fileName(file)} · ` : ""}${site.title} · Autofold`;
  revealInTree(file || (site.paths[0] ?? ""), file !== "");
  if (file) {
    showControls();
    recordAddress();
    void showFile(followed, () => address === followed);
  } else {
    byId("overview", HTMLElement).focus();
  }
}

function showControls() {
  slider.valueAsNumber = address.ratio;
  byId("percent", HTMLOutputElement).value = `${address.ratio}%`;
  scorerChoice.value = address.scorer;
}

function recordAddress() {
  history.replaceState(null, "", addressOf(address));
}
