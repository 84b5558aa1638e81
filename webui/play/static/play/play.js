// A visitor's game: shows what has happened since their last move, then asks for the next.

import { element } from "../replay/dom.js";
import { Playhead } from "../replay/playhead.js";
import { sentence } from "../replay/sentence.js";
import { dataOf, mountStage } from "../replay/stage.js";
import { includes, Picker } from "./picking.js";

const SPEED = 1.3;
const SLOW_MS = 600;
const PATIENCE_MS = 30_000;

const root = document.querySelector(".play");
const part = (name) => root.querySelector(`.play-${name}`);
const form = part("turn");
let turn = dataOf(root);
const playhead = new Playhead(turn);
const drawStage = mountStage(root, turn, playhead);
const picker = new Picker(root.querySelector(".replay-felt"));
let logged = playhead.lastIndex;
let hasMoved = false;

const said = (frame) => sentence(frame, turn, turn.seat);

function writeLog() {
  const fresh = turn.frames.slice(logged + 1, playhead.index + 1);
  logged = Math.max(logged, playhead.index);
  const told = fresh.filter((frame) => !frame.midTurn && !frame.brief);
  part("log").append(...told.map((frame) => element("p", "", ...said(frame))));
  part("log").scrollTop = part("log").scrollHeight;
}

function listOffers() {
  const { picks } = picker;
  const isExact = (offer) => picks.length > 0 && offer.picks.length === picks.length;
  const fitting = turn.offers.filter((offer) => includes(offer.picks, picks));
  const atOnce = fitting.find((offer) => offer.atOnce && isExact(offer));
  if (atOnce) return send(atOnce.move);
  // A false claim is legal, but is worth a button only once its card is picked.
  const shown = fitting.filter((offer) => offer.wins !== false || offer.picks.length === picks.length);
  const buttons = shown.sort((a, b) => isExact(b) - isExact(a)).map((offer) => {
    const stress = offer.wins ?? isExact(offer) ? "play-exact" : "";
    const button = element("button", `play-offer ${stress}`, ...said(offer));
    button.type = "button";
    button.dataset.move = offer.move;
    // The second half of a double click would land on whatever button has taken this one's place.
    button.addEventListener("click", ({ detail }) => detail > 1 || send(offer.move));
    return button;
  });
  part("offers").replaceChildren(...buttons);
  part("offers").scrollTop = 0;
  part("none").hidden = buttons.length > 0;
}

function ask() {
  root.dataset.step = turn.step;
  form.hidden = false;
  part("more").hidden = turn.complete;
  form.elements.move.placeholder = turn.offers.at(-1).move;
  picker.offer(turn.offers);
  listOffers();
  if (!hasMoved) return;
  const first = root.querySelector("[data-chair='0'] [data-pick]") ?? root.querySelector("[data-pick]");
  (first ?? form.querySelector("h2")).focus({ preventScroll: true });
}

async function answerTo(move) {
  const body = new FormData(form);
  body.set("move", move);
  body.set("step", turn.step);
  const slow = setTimeout(() => (part("sending").hidden = false), SLOW_MS);
  try {
    const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
    // The game is ahead of this page: a move was played whose answer was lost, or in another tab.
    if (response.status === 409) location.reload();
    return await response.json();
  } catch {
    return { refusal: form.dataset.offline };
  } finally {
    clearTimeout(slow);
    part("sending").hidden = true;
  }
}

async function send(move) {
  if (!root.dataset.step) return;
  delete root.dataset.step;
  hasMoved = true;
  picker.offer([]);
  const answer = await answerTo(move);
  part("refusal").textContent = answer.refusal ?? "";
  if (answer.refusal) return ask();
  form.reset();
  form.hidden = true;
  turn = answer;
  // Its first frame is the table as it stands.
  logged = 0;
  playhead.load(turn);
  playhead.toggle();
}

function passTheTurn() {
  const isCaughtUp = playhead.index === playhead.lastIndex;
  part("wait").hidden = isCaughtUp;
  // The server draws the final score.
  if (isCaughtUp && turn.outcome) location.reload();
  else if (isCaughtUp) ask();
}

playhead.addEventListener("change", () => {
  drawStage();
  if (form) passTheTurn();
  writeLog();
});
picker.addEventListener("change", () => {
  part("refusal").textContent = "";
  listOffers();
});
part("wait")?.addEventListener("click", () => playhead.seek(playhead.lastIndex, { glide: true }));
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  send(form.elements.move.value);
});

part("log").append(...turn.log.map((say) => element("p", "", ...said({ say }))));
playhead.eyes = turn.seat;
playhead.speed = SPEED;
playhead.seek(playhead.lastIndex);
