// The part of the address after `#`, which holds all that a link keeps.
/* exported readAddress, addressOf, fileLink */
"use strict";

/**
 * @typedef {object} Address
 * @property {string} file Empty for the overview.
 * @property {number} line From 1, or 0 for none.
 * @property {number} ratio In percent.
 * @property {string} scorer
 */

/**
 * @param {Pick<Address, "ratio" | "scorer">} current Stays where the address has nothing valid.
 * @returns {Address}
 */
function readAddress(current) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const ratio = parseInt(fields.get("ratio") ?? "");
  return {
    file: fields.get("file") ?? "",
    line: Math.max(0, parseInt(fields.get("line") ?? "") || 0),
    ratio: ratio >= 0 && ratio <= 100 ? ratio : current.ratio,
    scorer: site.scorers.find((scorer) => scorer === fields.get("scorer")) ?? current.scorer,
  };
}

/** @param {Partial<Address>} address */
function addressOf({ file, line, ratio, scorer }) {
  const fields = Object.entries({ file, line: line === 0 ? undefined : line, ratio, scorer });
  const given = fields.flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  return `#${new URLSearchParams(given).toString().replaceAll("%2F", "/")}`;
}

/**
 * @param {string} path
 * @param {(Node | string)[]} children
 */
function fileLink(path, ...children) {
  return element("a", { href: addressOf({ file: path }), title: path }, ...children);
}
