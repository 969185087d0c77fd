// Pointing at a file, in the graph or in the list, picks out its references.
"use strict";

for (const link of document.querySelectorAll("[data-class]")) {
  const pick = () => pickClass(link.getAttribute("data-class"));
  const drop = () => pickClass(null);
  link.addEventListener("pointerenter", pick);
  link.addEventListener("focus", pick);
  link.addEventListener("pointerleave", drop);
  link.addEventListener("blur", drop);
}

/** @param {string | null} picked */
function pickClass(picked) {
  const near = new Set([picked]);
  for (const arrow of document.querySelectorAll("[data-ends]")) {
    const ends = arrow.getAttribute("data-ends")?.split(" ") ?? [];
    const isNear = ends.some((end) => end === picked);
    arrow.classList.toggle("faint", picked !== null && !isNear);
    if (isNear) for (const end of ends) near.add(end);
  }
  for (const box of document.querySelectorAll("#graph [data-class]")) {
    box.classList.toggle("faint", picked !== null && !near.has(box.getAttribute("data-class")));
  }
}
