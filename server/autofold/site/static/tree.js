// The file tree and its search. A folder's rows are made when it first opens, so a project's size does not matter.
/* exported revealInTree */
"use strict";

/** @typedef {{ folders: Map<string, Folder>, paths: string[] }} Folder */

const MOST_FOUND = 200;
const tree = byId("tree", HTMLElement);
const found = byId("found", HTMLElement);
const search = byId("search", HTMLInputElement);
/** @type {Map<string, () => void>} */
const folderOpeners = new Map();
/** @type {Map<string, HTMLElement>} */
const treeLinks = new Map();
const alphabetically = new Intl.Collator("en", { numeric: true }).compare;

fillFolder(tree, nestFolders(site.paths), "");
search.addEventListener("input", showMatches);
search.addEventListener("keydown", ({ key }) => {
  if (key === "Enter") found.querySelector("a")?.click();
});
search.parentElement?.addEventListener("keydown", moveAmongFiles);

/**
 * Opens the folders around a file.
 * @param {string} path
 * @param {boolean} isCurrent
 */
function revealInTree(path, isCurrent) {
  for (const slash of path.matchAll(/\//g)) folderOpeners.get(path.slice(0, slash.index + 1))?.();
  tree.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!isCurrent) return;
  treeLinks.get(path)?.setAttribute("aria-current", "page");
  treeLinks.get(path)?.scrollIntoView({ block: "nearest" });
}

/** @param {string[]} paths */
function nestFolders(paths) {
  /** @type {Folder} */
  const root = { folders: new Map(), paths: [] };
  for (const path of paths) {
    let folder = root;
    for (const name of path.split("/").slice(0, -1)) {
      const child = folder.folders.get(name) ?? { folders: new Map(), paths: [] };
      folder.folders.set(name, child);
      folder = child;
    }
    folder.paths.push(path);
  }
  return root;
}

/**
 * @param {HTMLElement} holder
 * @param {Folder} folder
 * @param {string} prefix
 */
function fillFolder(holder, folder, prefix) {
  for (const [name, child] of [...folder.folders].sort(([one], [other]) => alphabetically(one, other))) {
    holder.append(folderRow(name, child, prefix));
  }
  for (const path of folder.paths.sort(alphabetically)) {
    const link = fileRow(path);
    treeLinks.set(path, link);
    holder.append(link);
  }
}

/**
 * A chain of folders with nothing else in them takes one row.
 * @param {string} name
 * @param {Folder} folder
 * @param {string} prefix
 * @returns {HTMLElement}
 */
function folderRow(name, folder, prefix) {
  const [only, another] = folder.folders;
  if (only && !another && !folder.paths.length) return folderRow(`${name}/${only[0]}`, only[1], prefix);
  const row = element("details", {}, element("summary", { title: name }, name));
  const open = () => {
    if (row.childElementCount === 1) fillFolder(row, folder, `${prefix}${name}/`);
    row.open = true;
  };
  row.addEventListener("toggle", () => {
    if (row.open) open();
  });
  folderOpeners.set(`${prefix}${name}/`, open);
  return row;
}

/** @param {string} path */
function fileRow(path) {
  const link = fileLink(path, fileName(path));
  link.classList.toggle("core", (places.get(path) ?? Infinity) < site.coreCount);
  return link;
}

/** Every word must be in the path. Matches in the name come first, and then the reading order decides. */
function showMatches() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const last = words.at(-1) ?? "";
  tree.hidden = last !== "";
  found.hidden = last === "";
  const matches = (last ? site.paths : [])
    .filter((path) => words.every((word) => path.toLowerCase().includes(word)))
    .map((path) => {
      const name = fileName(path).toLowerCase();
      return { path, fit: [name.startsWith(`${last}.`), name.startsWith(last), name.includes(last)].filter(Boolean).length };
    })
    .sort((one, other) => other.fit - one.fit);
  const rows = matches.slice(0, MOST_FOUND).map(({ path }) => {
    const row = fileRow(path);
    row.append(element("small", {}, element("bdi", {}, path.slice(0, -fileName(path).length - 1))));
    return row;
  });
  const rest = matches.length - rows.length;
  const note = rest ? `${rest.toLocaleString("en")} more` : rows.length ? "" : "No such file";
  found.replaceChildren(...rows, element("p", {}, note));
}

/** @param {KeyboardEvent} event */
function moveAmongFiles(event) {
  const { key, target } = event;
  const folder = target instanceof HTMLElement && target !== search ? target.closest("details") : null;
  if (key === "ArrowDown" || key === "ArrowUp") {
    /** @type {NodeListOf<HTMLElement>} */
    const rows = (tree.hidden ? found : tree).querySelectorAll("a, summary");
    const stops = [search, ...[...rows].filter((row) => row.checkVisibility())];
    stops[stops.findIndex((stop) => stop === target) + (key === "ArrowDown" ? 1 : -1)]?.focus();
  } else if (folder && key === "ArrowRight") {
    folder.open = true;
  } else if (folder && key === "ArrowLeft") {
    folder.open = false;
    folder.querySelector("summary")?.focus();
  } else {
    return;
  }
  event.preventDefault();
}
