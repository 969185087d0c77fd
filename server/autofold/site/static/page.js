// What every other script builds on. They are classic scripts that share one scope, because a browser loads no
// modules into a page that was opened from disk.
/* exported site, places, byId, element, fileName */
"use strict";

/**
 * @typedef {object} Site
 * @property {string} title
 * @property {string[]} paths In reading order.
 * @property {number} coreCount
 * @property {[string, ...string[]]} scorers The default first.
 * @property {number} ratio The default, in percent.
 * @property {string[]} styles
 */

/** @type {Site} */
// eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- The template wrote it.
const site = JSON.parse(byId("site", HTMLScriptElement).text);
const places = new Map(site.paths.map((path, place) => [path, place]));

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${kind.name} with the id ${id}`);
}

/**
 * Strings become text nodes, so no file can put markup into the page.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} path */
function fileName(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}
