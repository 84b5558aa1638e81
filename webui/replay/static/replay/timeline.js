// The scrubber, with its marks for chapters, highlights, faults and mistakes.

import { mistakesOf } from "./author.js";
import { element } from "./dom.js";
import { sentence } from "./sentence.js";

function faultButton(className, index, playhead, ...content) {
  const button = element("button", className, ...content);
  button.type = "button";
  button.addEventListener("click", () => playhead.seek(index));
  return button;
}

export function mountTimeline(root, replay, playhead) {
  const slider = root.querySelector(".replay-timeline input");
  slider.max = playhead.lastIndex;
  slider.addEventListener("input", () => playhead.seek(slider.valueAsNumber));

  const addMark = (mark, index) => {
    mark.style.setProperty("--at", index / playhead.lastIndex);
    root.querySelector(".replay-marks").append(mark);
  };
  replay.frames.forEach((frame, index) => {
    if (frame.chapter && index) addMark(element("i", "replay-mark-chapter"), index);
    if (frame.highlight) addMark(element("i", "replay-mark-highlight"), index);
    if (frame.kind !== "fault") return;
    // The reason is also written out, since a finger cannot hover.
    const told = faultButton("", index, playhead, ...sentence(frame, replay, null));
    root.querySelector(".replay-faults").append(element("li", "", told));
    const mark = faultButton("replay-mark-fault", index, playhead, "!");
    mark.title = told.textContent;
    mark.setAttribute("aria-label", told.textContent);
    addMark(mark, index);
  });

  for (const { step, text } of mistakesOf(replay)) {
    const index = replay.frames.findIndex((frame) => frame.step >= step);
    const mark = faultButton("replay-mark-fault replay-mark-mistake", index, playhead, "?");
    mark.title = text;
    mark.setAttribute("aria-label", text);
    addMark(mark, index);
  }

  return () => {
    slider.value = playhead.index;
    slider.style.setProperty("--at", playhead.index / playhead.lastIndex);
    slider.setAttribute("aria-valuetext", root.querySelector(".replay-link").textContent);
  };
}
