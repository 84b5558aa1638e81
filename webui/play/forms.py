"""Choosing a table."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from arena.bots import house_bot_plays
from arena.games.game import Game, Move, Seating
from webui.play.games import OPPONENTS


class TableForm(forms.Form):
    def __init__(self, game: Game[Move], data: QueryDict | None = None) -> None:
        super().__init__(data)
        seatings = {f"{s.seats}{'-teams' * s.teams}": s for s in game.seatings}
        self.fields["table"] = forms.TypedChoiceField(
            label=_("Table"),
            choices=[(key, _described(seating)) for key, seating in seatings.items()],
            coerce=seatings.__getitem__,
        )
        opponents = [each for each in OPPONENTS.items() if house_bot_plays(each[0], game.id)]
        self.fields["opponent"] = forms.ChoiceField(label=_("Against"), choices=opponents)


def _described(seating: Seating) -> str:
    if seating.teams:
        return _("Two teams of two")
    return _("%(count)s players") % {"count": seating.seats}
