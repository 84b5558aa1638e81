// The move list: a row for each turn. A chapter gets its rows only once it is opened.

import { notesByRow } from "./author.js";
import { element } from "./dom.js";
import { sentence } from "./sentence.js";

function chaptersOf(frames) {
  const chapters = [];
  frames.forEach((frame, index) => {
    if (frame.chapter) chapters.push({ title: frame.chapter, start: index, turns: [] });
    const isToldByNext = frame.midTurn && !frames[index + 1].kind;
    if (!isToldByNext && !frame.brief) chapters.at(-1).turns.push(index);
  });
  return chapters;
}

export function mountMoves(root, replay, playhead) {
  const list = root.querySelector(".replay-moves");
  const chapters = chaptersOf(replay.frames);
  const notes = notesByRow(replay, chapters.flatMap(({ turns }) => turns));
  const rows = new Map();
  let current = {};

  function rowFor(index) {
    const frame = replay.frames[index];
    const row = element(
      "button",
      `replay-turn replay-turn-${frame.kind ?? (frame.highlight ? "highlight" : "move")}`,
      element("span", "replay-number", frame.kind ? "" : frame.step),
      element("span", "", ...sentence(frame, replay, playhead.eyes)),
    );
    row.type = "button";
    row.tabIndex = -1;
    row.addEventListener("click", () => playhead.seek(index, { glide: true }));
    rows.set(index, row);
    return element("li", "", row, ...(notes.get(index) ?? []));
  }

  function write(chapter) {
    if (!chapter.details.open || chapter.writtenFor === playhead.eyes) return;
    chapter.writtenFor = playhead.eyes;
    chapter.details.lastChild.replaceChildren(...chapter.turns.map(rowFor));
  }

  for (const chapter of chapters) {
    const summary = element("summary", "", chapter.title);
    chapter.details = element("details", "", summary, element("ol", ""));
    chapter.details.addEventListener("toggle", () => write(chapter));
    list.append(chapter.details);
  }

  return () => {
    const chapter = chapters.findLast(({ start }) => start <= playhead.index);
    if (current.chapter && current.chapter !== chapter) current.chapter.details.open = false;
    chapter.details.open = true;
    chapters.forEach(write);
    const told = playhead.index - (playhead.moment.frame.brief ? 1 : 0);
    const isAhead = playhead.eyes === null;
    const row = rows.get(isAhead ? chapter.turns.find((index) => index >= told) : chapter.turns.findLast((index) => index <= told));
    // The moves to come would name the cards that this seat cannot see.
    const lastShown = playhead.eyes === null ? Infinity : playhead.index;
    for (const [index, each] of rows) each.parentElement.hidden = index > lastShown;
    for (const { start, details } of chapters) details.hidden = start > lastShown;
    current.row?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "step");
    current = { chapter, row };
    // scrollIntoView would move the page as well.
    list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  };
}
