// How much of a file's content each ratio keeps: the chosen scorer, over the others.
/* exported drawCurve */
"use strict";

/**
 * @param {Record<string, number[]>} kept
 * @param {Address} address
 */
function drawCurve(kept, { scorer, ratio }) {
  /** @param {number[]} percents */
  const line = (percents) => `M${percents.map((percent, at) => `${2 * at},${100 - percent}`).join(" ")}`;
  const own = kept[scorer] ?? [];
  byId("other-curves", SVGPathElement).setAttribute("d", Object.values(kept).map(line).join(""));
  byId("own-curve", SVGPathElement).setAttribute("d", line(own));
  byId("area", SVGPathElement).setAttribute("d", `${line(own.slice(0, ratio + 1))} V100 H0 Z`);
  const spot = byId("spot", SVGCircleElement);
  spot.setAttribute("cx", String(2 * ratio));
  spot.setAttribute("cy", String(100 - (own[ratio] ?? 0)));
}
