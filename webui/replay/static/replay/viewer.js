// Joins the parts of the viewer. Each `mount` returns the function that brings its part up to date.

import { mountAddress } from "./address.js";
import { mountControls } from "./controls.js";
import { mountDecision } from "./decision.js";
import { mountMoves } from "./moves.js";
import { Playhead } from "./playhead.js";
import { dataOf, LAYOUTS, mountStage } from "./stage.js";
import { mountTimeline } from "./timeline.js";

function mountViewer(root) {
  const replay = dataOf(root);
  const playhead = new Playhead(replay);
  const parts = [mountAddress, mountStage, mountControls, mountTimeline, mountDecision, mountMoves];
  const updates = parts.map((mount) => mount(root, replay, playhead, LAYOUTS[replay.family]));
  const update = () => updates.forEach((updatePart) => updatePart());
  playhead.addEventListener("change", update);
  update();
}

document.querySelectorAll(".replay").forEach(mountViewer);
