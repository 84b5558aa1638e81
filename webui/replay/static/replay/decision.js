// Through one seat's eyes: its legal moves, its answer and time, and what it could remember.

import { downloadLink, mistakesOf } from "./author.js";
import { cardChip, cardsOf } from "./cards.js";
import { element, fill } from "./dom.js";

const milliseconds = new Intl.NumberFormat(document.documentElement.lang || undefined, {
  style: "unit",
  unit: "millisecond",
  maximumFractionDigits: 2,
});

function asked({ seat, legal, chosen, ms, incomplete }, { seats, notations, words }) {
  const count = fill(incomplete ? words.someLegalMoves : words.legalMoves, { count: legal.length });
  const answered = chosen !== undefined;
  const answer = answered ? fill(words.answeredIn, { time: milliseconds.format(ms) }) : words.noMove;
  const { allowedMs, hurried } = seats[seat];
  const allowed = fill(hurried ? words.allowedThenLess : words.allowed, {
    time: milliseconds.format(allowedMs),
  });
  const moves = answered && !legal.includes(chosen) ? [chosen, ...legal] : legal;
  const item = (move) =>
    element("li", "", element(move === chosen ? "mark" : "span", "", notations[move]));
  return [
    element("p", "replay-asked", element("b", "", count), element("span", "", answer)),
    element("p", "replay-asked", allowed),
    element("ul", "replay-legal", ...moves.map(item)),
  ];
}

function remembered([label, cards], words) {
  if (cards === "") return [];
  const chips = cardsOf(cards).flatMap((card) => [" ", cardChip(card, words)]);
  return [element("p", "replay-memory", ...label, ...chips)];
}

export function mountDecision(root, replay, playhead, layout) {
  const box = root.querySelector(".replay-decision");
  const { words } = replay;
  const isOwn = (frame) => frame.decision?.seat === playhead.eyes;
  const skip = element("button", "", words.nextDecision);
  skip.type = "button";
  skip.addEventListener("click", () => {
    playhead.jump(1, isOwn);
    box.focus({ preventScroll: true });
  });
  const idle = element("p", "replay-idle", words.notAsked, " ", skip);
  const verdictsOn = (step) =>
    mistakesOf(replay).filter((each) => each.step === step).map(({ text }) => element("p", "replay-mistake", text));

  return () => {
    box.hidden = playhead.eyes === null;
    if (box.hidden) return;
    const { frame, table } = playhead.moment;
    skip.hidden = playhead.find(1, isOwn) < 0;
    box.replaceChildren(
      ...(isOwn(frame) ? verdictsOn(frame.step + 1) : []),
      ...(isOwn(frame) ? downloadLink(frame, replay) : []),
      ...(isOwn(frame) ? asked(frame.decision, replay) : [idle]),
      ...layout.memory({ table, replay }).flatMap((entry) => remembered(entry, words)),
    );
    const top = box.querySelector("mark")?.offsetTop ?? 0;
    box.scrollTop = top > box.clientHeight - 30 ? top - box.clientHeight / 2 : 0;
  };
}
