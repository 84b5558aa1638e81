"""Every entrant faces the same reference bots, and no other entrant."""

from itertools import cycle, islice

from arena.rating.formats.tournament import Draw, Placing, Table, Tournament, draw_from, mean_score

DEPENDS_ON_RESULTS = False


def next_draw(tournament: Tournament) -> Draw | None:
    return draw_from(_schedule(tournament), tournament)


def ranking(tournament: Tournament) -> list[Placing]:
    """By the mark: the share of games won, as a percentage. The references are not ranked.

    It is out of all the matches that an entrant has to play, whether or not they have been played.
    """
    placings, matches = [], matches_each(tournament)
    for bot, results in tournament.results_by_bot().items():
        if bot not in tournament.references:
            marked = [meeting for meeting in results if is_marked(meeting.table, tournament)]
            won = sum(meeting.score(bot) for meeting in marked)
            placings.append(
                Placing(bot, round(100 * won / max(matches, 1), 6), mean_score(bot, marked))
            )
    return sorted(placings, key=lambda placing: -placing.points)


def matches_each(tournament: Tournament) -> int:
    """How many make up an entrant's mark."""
    return len(marked_panels(tournament))


def marked_panels(tournament: Tournament) -> list[Table]:
    """The references at each of those matches."""
    tables = [tables[0] for tables in _schedule(tournament)]
    panels = [table[1:] for table in tables if is_marked(table, tournament)]
    return panels * (tournament.rounds or 1)


def is_marked(table: Table, tournament: Tournament) -> bool:
    """A withdrawn reference leaves everybody's mark, even the matches that it played."""
    return not any(bot in tournament.withdrawn for bot in table[1:])


def outline(tournament: Tournament) -> list[int]:
    return list(map(len, _schedule(tournament))) * (tournament.rounds or 1)


def _schedule(tournament: Tournament) -> list[list[Table]]:
    """A round for each panel of references. Each reference takes equally many seats.

    With too few references for a table, some take several seats at it.
    """
    references = [bot for bot in tournament.seeds if bot in tournament.references]
    entrants = [bot for bot in tournament.seeds if bot not in tournament.references]
    if not (entrants and references):
        return []
    size = tournament.sides - 1
    starts = range(len(references)) if size % len(references) else [0]
    panels = [tuple(islice(cycle(references), start, start + size)) for start in starts]
    return [[(entrant, *panel) for entrant in entrants] for panel in panels]
