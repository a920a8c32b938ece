"use strict";

// Closed parts would be missing on paper.
addEventListener("beforeprint", () => {
  for (const part of document.querySelectorAll("section > details:not([open])")) {
    part.open = true;
    addEventListener("afterprint", () => (part.open = false), { once: true });
  }
});
