// Joins the parts of the viewer. Each `mount` returns the function that brings its part up to date.

import { mountAddress } from "./address.js";
import { Board } from "./board.js";
import * as cassino from "./cassino.js";
import { mountControls } from "./controls.js";
import * as crapaud from "./crapaud.js";
import { mountDecision } from "./decision.js";
import { mountMoves } from "./moves.js";
import { Playhead } from "./playhead.js";
import { sentence } from "./sentence.js";
import { mountTimeline } from "./timeline.js";

const LAYOUTS = { cassino, crapaud };

function mountStage(root, replay, playhead, layout) {
  const felt = root.querySelector(".replay-felt");
  const caption = root.querySelector(".replay-caption p");
  const board = new Board(felt, replay, layout);
  new ResizeObserver(() => board.draw(playhead.moment, playhead.eyes, { duration: 0 })).observe(felt);

  return () => {
    const isOver = playhead.index === playhead.lastIndex;
    board.draw(playhead.moment, playhead.eyes, playhead.motion);
    // A screen reader could not keep up with a game that plays itself.
    caption.setAttribute("aria-live", playhead.playing ? "off" : "polite");
    caption.replaceChildren(...sentence(playhead.moment.frame, replay, playhead.eyes));
    root.querySelector(".replay-result").hidden = !isOver;
    if (isOver) root.querySelector(".replay-score").open = true;
    root.dataset.frame = playhead.index;
  };
}

function mountViewer(root) {
  const replay = JSON.parse(root.querySelector("script[type='application/json']").textContent);
  const playhead = new Playhead(replay);
  const parts = [mountAddress, mountStage, mountControls, mountTimeline, mountDecision, mountMoves];
  const updates = parts.map((mount) => mount(root, replay, playhead, LAYOUTS[replay.family]));
  const update = () => updates.forEach((updatePart) => updatePart());
  playhead.addEventListener("change", update);
  update();
}

document.querySelectorAll(".replay").forEach(mountViewer);
