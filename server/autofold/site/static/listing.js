// One file's lines, and the folds among them.
/* exported Listing */
"use strict";

/** @typedef {{ first: number, last: number, elision: string, caption: string, number: number }} Fold */

// The browser lays out only the blocks that are near the screen.
const BLOCK_LINES = 100;
// A line with more stays plain, because colouring it would stall the page.
const MOST_RUNS = 5000;

class Listing {
  /** @type {Map<number, Fold>} By first line, outer before inner. */
  #folds = new Map();
  /** @type {Set<Fold>} */
  #collapsed = new Set();
  /** @type {HTMLElement[]} */
  #rows;
  /** @type {HTMLElement[]} */
  #blocks = [];
  #onChange;
  visible = 0;

  /**
   * @param {HTMLElement} holder
   * @param {SourceFile} file
   * @param {() => void} onChange Called when a click has opened or closed a fold.
   */
  constructor(holder, file, onChange) {
    this.#onChange = onChange;
    file.regions.forEach((region, number) => {
      if (!region) return;
      const [first, last, elision, caption] = region;
      this.#folds.set(first, { first, last, elision, caption, number });
    });
    this.#rows = file.lines.map((runs, line) => this.#row(runs, line));
    for (let line = 0; line < this.#rows.length; line += BLOCK_LINES) {
      this.#blocks.push(element("div", { className: "block" }, ...this.#rows.slice(line, line + BLOCK_LINES)));
    }
    holder.style.setProperty("--digits", String(String(this.#rows.length).length));
    holder.replaceChildren(...this.#blocks);
  }

  /**
   * Collapses the outermost regions that are closed at this budget, so that opening one shows all of it.
   * @param {number[]} opensAt
   * @param {number} budget
   * @param {number} keptLine Is never hidden.
   */
  cut(opensAt, budget, keptLine) {
    this.#collapsed.clear();
    let hiddenThrough = -1;
    for (const fold of this.#folds.values()) {
      const isKept = fold.first < keptLine && keptLine <= fold.last;
      if (fold.first > hiddenThrough && (opensAt[fold.number] ?? 0) > budget && !isKept) {
        this.#collapsed.add(fold);
        hiddenThrough = fold.last;
      }
    }
    this.#draw();
  }

  /**
   * Marks a line, and opens just the folds that hide it.
   * @param {number} line
   */
  mark(line) {
    this.#rows.forEach((row, number) => row.classList.toggle("marked", number === line));
    for (const fold of this.#collapsed) if (fold.first < line && line <= fold.last) this.#collapsed.delete(fold);
    this.#draw();
    return this.#rows[line];
  }

  /**
   * @param {[number, string][]} runs
   * @param {number} line
   */
  #row(runs, line) {
    const code = highlighted(runs, this.#folds.has(line));
    const number = element("a", { className: "number" });
    const row = element("div", { className: "row" }, number, code);
    row.dataset.line = number.dataset.number = String(line + 1);
    const fold = this.#folds.get(line);
    if (fold) {
      code.before(element("button", { ariaLabel: `Lines ${line + 2} to ${fold.last + 1}`, tabIndex: -1 }));
      code.append(element("span", { className: "elision" }, fold.elision.trim()));
      code.append(element("span", { className: "caption" }, ` ${fold.caption}`));
      row.addEventListener("click", ({ target }) => {
        const isSelecting = target instanceof HTMLButtonElement ? false : getSelection()?.type === "Range";
        if (isSelecting || target instanceof HTMLAnchorElement) return;
        if (!this.#collapsed.delete(fold)) this.#collapsed.add(fold);
        this.#draw();
        this.#onChange();
      });
    }
    return row;
  }

  /** Touches only the rows that change. */
  #draw() {
    const heights = this.#blocks.map(() => 0);
    let hiddenThrough = -1;
    this.#rows.forEach((row, line) => {
      const fold = this.#folds.get(line);
      const isHidden = line <= hiddenThrough;
      if (row.hidden !== isHidden) row.hidden = isHidden;
      if (isHidden) return;
      const block = Math.floor(line / BLOCK_LINES);
      heights[block] = (heights[block] ?? 0) + 1;
      if (!fold) return;
      const state = this.#collapsed.has(fold) ? "collapsed" : "open";
      if (state === "collapsed") hiddenThrough = fold.last;
      if (row.dataset.fold === state) return;
      row.dataset.fold = state;
      row.querySelector("button")?.setAttribute("aria-expanded", String(state === "open"));
    });
    this.#blocks.forEach((block, number) => {
      block.style.containIntrinsicHeight = `${heights[number]}lh`;
    });
    this.visible = heights.reduce((sum, height) => sum + height, 0);
  }
}

/**
 * @param {[number, string][]} runs
 * @param {boolean} mayGrow By a caption.
 */
function highlighted(runs, mayGrow) {
  if (runs.length > MOST_RUNS) return element("code", {}, runs.map(([, text]) => text).join(""));
  const code = element("code", {});
  for (const [style, text] of runs) {
    code.append(style ? element("span", { className: site.styles[style] }, text) : text);
  }
  const text = code.textContent.replaceAll("\t", "    ");
  // Where a long line wraps, it goes on below its own indentation.
  const hang = Math.min(text.search(/\S|$/) + 4, 32);
  if (mayGrow || text.length > 60) code.style.setProperty("--hang", `${hang}ch`);
  return code;
}
