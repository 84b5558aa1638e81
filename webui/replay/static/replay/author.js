// What a bot's author looks for in a replay: its notes, and a decision to take home.

import { element } from "./dom.js";

/** The elements for the visitor's notes, by the frame whose row of the move list they go under. */
export function notesByRow({ notes = [], frames, words }, rows) {
  const byRow = new Map();
  for (const { step, text, isError } of notes) {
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
