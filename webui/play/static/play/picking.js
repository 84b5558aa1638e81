// Turns the cards that some legal move uses into buttons, and keeps track of those that are picked.

const cardsIn = (place) => [...place.querySelectorAll("[data-card]")].map((c) => c.dataset.card);

/** Where a layout puts things that can be picked, and what an offer calls each of them. */
const PLACES = {
  "[data-chair='0'] .replay-hand > [data-card]": (card) => [`hand:${card.dataset.card}`],
  ":is(.replay-spread, .replay-row, .replay-zone > *) > [data-card]": (card) => [card.dataset.card],
  ".replay-build": cardsIn,
  ".replay-stock .replay-stack": () => ["stock"],
  ":is(.replay-discards, .replay-seat) .replay-stack:has([data-card])": (pile) =>
    cardsIn(pile).slice(-1),
};

/** With two packs, a name may be needed twice. */
export function includes(all, some) {
  const count = (names, name) => names.filter((other) => other === name).length;
  return some.every((name) => count(some, name) <= count(all, name));
}

export class Picker extends EventTarget {
  #felt;
  #offers = [];
  #targets = [];
  /** Indexes into the targets, which come in the same order whenever a table is drawn again. */
  #picked = new Set();

  constructor(felt) {
    super();
    this.#felt = felt;
    felt.addEventListener("drawn", () => this.#mark());
    felt.addEventListener("click", ({ target }) => this.#toggle(target));
    felt.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get picks() {
    return [...this.#picked].flatMap((index) => this.#targets[index].names);
  }

  offer(offers) {
    this.#offers = offers;
    this.#picked.clear();
    this.#mark();
  }

  #fits(names) {
    return this.#offers.some(({ picks }) => includes(picks, names));
  }

  #mark() {
    for (const { element, role } of this.#targets) {
      element.setAttribute("role", role);
      for (const name of ["tabindex", "aria-pressed", "data-pick"]) element.removeAttribute(name);
    }
    const places = Object.entries(PLACES).flatMap(([selector, namesOf]) =>
      [...this.#felt.querySelectorAll(selector)].map((element) => ({
        element,
        names: namesOf(element),
        role: element.getAttribute("role"),
      })),
    );
    this.#targets = places.filter(({ names }) => this.#fits(names));
    this.#targets.forEach(({ element, names }) => {
      element.setAttribute("role", "button");
      element.tabIndex = 0;
      element.dataset.pick = names.join(" ");
    });
    this.#show();
  }

  #show() {
    this.#targets.forEach(({ element }, index) => {
      element.setAttribute("aria-pressed", this.#picked.has(index));
    });
  }

  #toggle(node) {
    const index = this.#targets.findIndex(({ element }) => element.contains(node));
    if (index < 0) return;
    if (!this.#picked.delete(index)) {
      const isInHand = (i) => this.#targets[i].names[0].startsWith("hand:");
      const held = [...this.#picked, index].filter(isInHand);
      // Unless some move plays them together, a second card of the hand replaces the first.
      if (!this.#fits(held.flatMap((i) => this.#targets[i].names))) held.forEach((i) => this.#picked.delete(i));
      this.#picked.add(index);
    }
    this.#changed();
  }

  #changed() {
    this.#show();
    this.dispatchEvent(new Event("change"));
  }

  #onKey(event) {
    const index = this.#targets.findIndex(({ element }) => element === event.target);
    const shift = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (index < 0) return;
    if (shift) {
      this.#targets.at((index + shift) % this.#targets.length).element.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#toggle(event.target);
    } else if (event.key === "Escape") {
      this.#picked.clear();
      this.#changed();
    } else {
      return;
    }
    event.preventDefault();
  }
}
