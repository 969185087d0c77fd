// Loads a file and shows it, with what is known about it.
/* exported receiveFile, showFile, refold */
"use strict";

/**
 * @typedef {object} SourceFile
 * @property {string} path
 * @property {string} purpose
 * @property {string[]} words
 * @property {number[]} uses Places in the reading order.
 * @property {number[]} usedBy
 * @property {[number, string][][]} lines Runs of a style and a text.
 * @property {([number, number, string, string] | null)[]} regions First and last line, elision and caption.
 * @property {number[]} budgets For each percentage.
 * @property {Record<string, number[]>} opensAt For each scorer, the budget at which each region opens.
 * @property {Record<string, number[]>} kept For each scorer, the content that each percentage keeps.
 */
/** @typedef {{ path: string, failure: string }} Failure */

const listingHolder = byId("listing", HTMLElement);
/** @type {SourceFile | Failure | undefined} */
let received;
/** @type {{ file: SourceFile, listing: Listing } | undefined} */
let shown;

/**
 * Each file's script calls this.
 * @param {SourceFile | Failure} file
 */
function receiveFile(file) {
  received = file;
}

/**
 * @param {Address} address
 * @param {() => boolean} isStillWanted
 */
async function showFile(address, isStillWanted) {
  if (shown?.file.path !== address.file) {
    shown = undefined;
    byId("name", HTMLElement).textContent = fileName(address.file);
    byId("folder", HTMLElement).textContent = address.file.split("/").slice(0, -1).join("/");
    listingHolder.ariaBusy = "true";
    const file = await loadFile(address.file);
    if (!isStillWanted()) return;
    listingHolder.ariaBusy = "false";
    byId("failure", HTMLElement).hidden = !("failure" in file);
    listingHolder.hidden = byId("about", HTMLElement).hidden = "failure" in file;
    if ("failure" in file) {
      byId("failure", HTMLElement).textContent = `This file cannot be shown: ${file.failure}.`;
      return;
    }
    shown = { file, listing: new Listing(listingHolder, file, tally) };
    describe(file);
    listingHolder.scrollTop = 0;
  }
  refold(address);
  shown.listing.mark(address.line - 1)?.scrollIntoView({ block: "center" });
  // Someone who is walking the tree keeps their place in it.
  if (!tree.contains(document.activeElement)) listingHolder.focus();
}

/** @param {Address} address */
function refold(address) {
  if (!shown) return;
  const { file, listing } = shown;
  listing.cut(file.opensAt[address.scorer] ?? [], file.budgets[address.ratio] ?? 0, address.line - 1);
  drawCurve(file.kept, address);
  byId("kept", HTMLElement).textContent = `${file.kept[address.scorer]?.[address.ratio]}%`;
  tally();
}

/**
 * @param {string} path
 * @returns {Promise<SourceFile | Failure>}
 */
function loadFile(path) {
  const place = places.get(path);
  if (place === undefined) return Promise.resolve({ path, failure: "the project has no such file" });
  return new Promise((resolve) => {
    const script = element("script", { src: `files/${place}.js` });
    script.onload = script.onerror = () => {
      script.remove();
      resolve(received?.path === path ? received : { path, failure: "the site has changed or its server has stopped" });
      received = undefined;
    };
    document.head.append(script);
  });
}

/** @param {SourceFile} file */
function describe(file) {
  /** @param {number} place */
  const neighbour = (place) => {
    const path = site.paths[place] ?? "";
    return element("li", {}, fileLink(path, fileName(path)));
  };
  byId("purpose", HTMLElement).textContent = file.purpose;
  byId("words", HTMLElement).replaceChildren(...file.words.map((word) => element("li", {}, word)));
  byId("used", HTMLElement).replaceChildren(...file.uses.map(neighbour));
  byId("users", HTMLElement).replaceChildren(...file.usedBy.map(neighbour));
}

function tally() {
  const counts = [shown?.listing.visible, shown?.file.lines.length].map((count) => count?.toLocaleString("en"));
  byId("tally", HTMLElement).textContent = `${counts.join(" of ")} lines`;
}
