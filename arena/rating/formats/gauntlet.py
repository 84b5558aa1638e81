"""Every entrant faces the same reference bots, and no other entrant."""

from itertools import cycle, islice

from arena.rating.formats.tournament import Draw, Placing, Table, Tournament, draw_from, mean_score

DEPENDS_ON_RESULTS = False


def next_draw(tournament: Tournament) -> Draw | None:
    return draw_from(_schedule(tournament), tournament)


def ranking(tournament: Tournament) -> list[Placing]:
    """By the share of games won, as a percentage. The references are not ranked.

    A match that no reference came to is left out, for it says nothing of the entrant.
    """
    scores = {
        bot: mean_score(bot, [each for each in results if set(each.table) - each.absent - {bot}])
        for bot, results in tournament.results_by_bot().items()
        if bot not in tournament.references
    }
    placings = [Placing(bot, round(100 * score, 6), score) for bot, score in scores.items()]
    return sorted(placings, key=lambda placing: -placing.points)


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
