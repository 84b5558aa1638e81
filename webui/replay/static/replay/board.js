// The felt: seats around the middle, filled in by the layout of the game's family.

import { element, fill } from "./dom.js";
import { Pieces } from "./pieces.js";
import { nameOf } from "./sentence.js";

export class Board {
  #felt;
  #replay;
  #layout;
  #pieces;
  #seats;

  constructor(felt, replay, layout) {
    this.#felt = felt;
    this.#replay = replay;
    this.#layout = layout;
    this.#pieces = new Pieces(replay.words);
    this.#seats = replay.seats.map(({ name, entrant }) => {
      const seat = element("div", "replay-seat");
      seat.dataset.entrant = entrant;
      seat.setAttribute("role", "group");
      seat.setAttribute("aria-label", name);
      return seat;
    });
    felt.append(...this.#seats);
  }

  draw({ frame, table, forfeited }, eyes, motion) {
    const sees = (seat) => eyes === null || eyes === seat;
    const scene = { table, replay: this.#replay, pieces: this.#pieces, sees };
    const acting = frame.kind === "deal" ? frame.decision?.seat : frame.seat;
    this.#pieces.rearrange(() => {
      this.#seats.forEach((seat, number) => {
        // Whoever lends their eyes sits nearest.
        seat.dataset.chair = (number - (eyes ?? 0) + this.#seats.length) % this.#seats.length;
        seat.classList.toggle("replay-acting", acting === number);
        this.#drawSeat(seat, number, scene, forfeited);
      });
      const middle = this.#felt.querySelector(".replay-middle");
      middle.replaceChildren(...this.#layout.middle(scene));
      this.#layout.fit(this.#felt);
      return middle.querySelector(".replay-stock .replay-stack") ?? this.#felt.querySelector(".replay-plate");
    }, motion);
  }

  #drawSeat(seat, number, scene, forfeited) {
    const { seats, words } = this.#replay;
    const { side } = seats[number];
    const { figures, cards, role = "" } = this.#layout.seat(scene, number);
    const hasPartner = seats.filter((other) => other.side === side).length > 1;
    const team = fill(words.team, { number: side + 1 });
    const who = element(
      "div",
      "replay-who",
      nameOf(this.#replay, number),
      hasPartner ? element("span", "replay-team", team) : null,
      forfeited.includes(side) ? element("span", "replay-tag", words.forfeited) : null,
    );
    seat.dataset.role = role;
    seat.replaceChildren(
      element("div", "replay-holding", ...cards),
      element("div", "replay-plate", who, element("div", "replay-figures", ...figures)),
    );
  }
}
