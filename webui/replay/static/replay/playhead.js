// Where the replay stands, and how it moves on. It fires "change" and draws nothing.

const MOVE_MS = 1500;
const GLIDE_MS = 480;
const LONGER = { deal: 1.2, round: 1.9, fault: 2.5 };

/** How long a frame stays, beside a plain move. */
function shareOf({ kind, highlight, midTurn, brief }) {
  if (brief) return 0.35;
  return LONGER[kind] ?? (highlight ? 1.6 : midTurn ? 0.6 : 1);
}

/** Each frame with the whole of its table, and the sides that have forfeited by then. */
function unfold({ frames, seats }) {
  let table = {};
  let forfeited = [];
  return frames.map((frame) => {
    table = { ...table, ...frame.changes };
    if (frame.kind === "fault") forfeited = [...forfeited, seats[frame.seat].side];
    return { frame, table, forfeited };
  });
}

export class Playhead extends EventTarget {
  index = 0;
  /** The seat whose view is shown, or null with all hands open. */
  eyes = null;
  playing = false;
  speed = 1;
  motion = { duration: 0, gathered: false };
  #moments;
  #timer;

  constructor(replay) {
    super();
    this.load(replay);
  }

  load(replay) {
    this.index = 0;
    this.frames = replay.frames;
    this.lastIndex = replay.frames.length - 1;
    this.#moments = unfold(replay);
  }

  get moment() {
    return this.#moments[this.index];
  }

  seek(index, { glide = false } = {}) {
    this.playing = false;
    this.#show(index, glide);
  }

  /** By a whole turn, but never past a decision of the seat that is being followed. */
  step(direction) {
    const passedOver = (frame) =>
      (frame?.midTurn && frame.seat !== this.eyes) ||
      (frame?.brief && frame.decision?.seat !== this.eyes);
    let index = this.index + direction;
    while (passedOver(this.frames[index])) index += direction;
    this.seek(index, { glide: true });
  }

  /** The nearest frame in `direction` that passes `test`, or -1. */
  find(direction, test) {
    for (let index = this.index + direction; this.frames[index]; index += direction) {
      if (test(this.frames[index])) return index;
    }
    return -1;
  }

  jump(direction, test) {
    const index = this.find(direction, test);
    if (index >= 0) this.seek(index, { glide: true });
  }

  toggle() {
    this.playing = !this.playing;
    if (!this.playing) this.#show(this.index, false);
    else this.#show(this.index === this.lastIndex ? 0 : this.index + 1, true);
  }

  lookThrough(eyes) {
    this.eyes = eyes;
    this.#show(this.index, false);
  }

  #show(wanted, glide) {
    const index = Math.max(0, Math.min(wanted, this.lastIndex));
    const frame = this.frames[index];
    const duration = this.playing ? GLIDE_MS / Math.max(1, this.speed * 0.7) : GLIDE_MS;
    const startsRound = frame.kind === "deal" && this.frames[index - 1]?.kind === "round";
    this.motion = { duration: glide ? duration : 0, gathered: startsRound && index > this.index };
    this.index = index;
    this.playing &&= index < this.lastIndex;
    clearTimeout(this.#timer);
    if (this.playing) {
      const wait = (MOVE_MS * shareOf(frame)) / this.speed;
      this.#timer = setTimeout(() => this.#show(index + 1, true), wait);
    }
    this.dispatchEvent(new Event("change"));
  }
}
