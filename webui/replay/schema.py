"""What the browser is sent."""

from typing import Literal, NotRequired, TypedDict

Sentence = str
"""Our own words, with the placeholders of `webui.replay.sentences` for players and cards."""


class Cluster(TypedDict):
    """Groups of cards that lie together, as in a build or a capture."""

    groups: list[str]
    seat: int
    value: NotRequired[int]
    played: NotRequired[str]


class Cell(TypedDict):
    text: str
    note: NotRequired[str]
    tone: NotRequired[Literal["gain", "loss"]]


class Column(TypedDict):
    """One part of the score, with a cell for each side."""

    title: str
    cells: list[Cell]
    isRound: NotRequired[bool]


class Place(TypedDict):
    """A zone or a counter of a plug-in's game."""

    key: str
    """Of its entry in the table."""
    title: str
    kind: str
    """How its cards lie, or `counter`."""
    seats: list[int]
    """Whose it is; empty if it is nobody's."""


Table = dict[str, str | int | list[int] | list[Cluster] | list[Column] | list[Place]]
"""All that a family's layout draws. Cards are in the rules' notation; `hand2` is seat 2's hand."""

Kind = Literal["deal", "move", "clear", "round", "fault", "result"]


class Decision(TypedDict):
    """What a bot was asked in a frame's position."""

    seat: int
    legal: list[int]
    """Indexes into the replay's `notations`."""
    incomplete: NotRequired[bool]
    chosen: NotRequired[int]
    """Missing, like `ms`, if the bot forfeited instead."""
    ms: NotRequired[float]


class Frame(TypedDict):
    step: int
    """The last step played, from 1; in a fault's frame, the step that was owed."""
    say: Sentence
    changes: Table
    """The entries of the table that differ from the frame before."""
    kind: NotRequired[Kind]
    """Missing for a move, as nearly all frames are."""
    seat: NotRequired[int]
    midTurn: NotRequired[bool]
    """The next move belongs to the same turn, and its sentence tells the whole of it."""
    brief: NotRequired[bool]
    """A formality, such as closing a turn: it gets no row in the list, and no stop."""
    standIn: NotRequired[bool]
    highlight: NotRequired[bool]
    chapter: NotRequired[str]
    """The title of the chapter that starts here."""
    reason: NotRequired[str]
    """Of a fault. It may quote a bot, so it is no `Sentence`."""
    decision: NotRequired[Decision]


class Seat(TypedDict):
    name: str
    side: int
    entrant: int
    """Its place in the match, which gives it one colour in every game."""
    allowedMs: NotRequired[float]
    """For each decision, if there is a clock."""
    hurried: NotRequired[bool]
    """It used up its match time, and the log does not say at which step."""


class Standing(TypedDict):
    side: int
    entrant: int
    name: str
    place: int
    score: int
    forfeited: bool
    cells: list[Cell]


class Outcome(TypedDict):
    headline: str
    winners: list[str]
    unit: str
    """What the score counts."""
    feats: dict[str, str]
    """The parts of a sole winner's score, by their titles."""
    columns: list[str]
    standings: list[Standing]
    """The best first."""


class Guide(TypedDict):
    """Enough to follow the game without its rules."""

    aim: str
    terms: dict[str, str]
    """The words and figures that the table shows, each with its meaning."""


class Note(TypedDict):
    step: int
    text: str
    isError: bool


class Mistake(TypedDict):
    step: int
    better: str
    loss: float


class Replay(TypedDict):
    family: str
    game: str
    guide: Guide
    seats: list[Seat]
    frames: list[Frame]
    notations: list[str]
    outcome: Outcome
    words: dict[str, str]
    decisions: NotRequired[str]
    """The address of a decision's file, less its step."""
    notes: NotRequired[list[Note]]
    """Those of the visitor's own bots."""
    mistakes: NotRequired[list[Mistake]]
    """Theirs too, if the match has been reviewed."""
