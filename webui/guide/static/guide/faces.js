// Draws the cards that a page of rules names.

import { faceUpCard } from "../replay/cards.js";

const words = JSON.parse(document.getElementById("words").textContent);

for (const place of document.querySelectorAll("[data-face]")) {
  const card = faceUpCard(place.dataset.face, words);
  card.classList.toggle("card-marked", "used" in place.dataset);
  place.replaceWith(card);
}
