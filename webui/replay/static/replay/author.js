// What a bot's author looks for in a replay: its notes, its mistakes, and a decision to take home.

import { element, fill } from "./dom.js";

const percent = new Intl.NumberFormat(document.documentElement.lang || undefined, { style: "percent" });

/** What a review found in this game, in the shape of notes. */
export function mistakesOf({ mistakes = [], words }) {
  return mistakes.map(({ step, better, loss }) => {
    const text = fill(words.mistake, { better, loss: percent.format(loss) });
    return { step, text, isError: true };
  });
}

/** The elements for the visitor's notes, by the frame whose row of the move list they go under. */
export function notesByRow(replay, rows) {
  const { notes = [], frames, words } = replay;
  const byRow = new Map();
  for (const { step, text, isError } of [...mistakesOf(replay), ...notes]) {
    const index = frames.findIndex((frame) => frame.step >= step);
    const told = index - (frames[index]?.brief ? 1 : 0);
    const row = (index < 0 ? undefined : rows.find((each) => each >= told)) ?? rows.at(-1);
    const note = element("pre", isError ? "replay-note replay-note-error" : "replay-note", text);
    note.title = words.ownersOnly;
    byRow.set(row, [...(byRow.get(row) ?? []), note]);
  }
  return byRow;
}

export function downloadLink(frame, { decisions, words }) {
  if (!decisions) return [];
  const link = element("a", "", words.downloadDecision);
  link.href = `${decisions}${frame.kind === "fault" ? frame.step : frame.step + 1}/`;
  link.download = "";
  return [element("p", "replay-download", link, " ", element("code", "", "arena bot ask"))];
}
