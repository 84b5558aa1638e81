"""Choosing a table."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.game import Game, Move, Seating
from webui.play.games import OPPONENT_CHOICES


class TableForm(forms.Form):
    opponent = forms.ChoiceField(label=gettext_lazy("Against"), choices=OPPONENT_CHOICES)

    def __init__(self, game: Game[Move], data: QueryDict | None = None) -> None:
        super().__init__(data)
        seatings = {f"{s.seats}{'-teams' * s.teams}": s for s in game.seatings}
        self.fields["table"] = forms.TypedChoiceField(
            label=_("Table"),
            choices=[(key, _described(seating)) for key, seating in seatings.items()],
            coerce=seatings.__getitem__,
        )
        self.order_fields(["table"])


def _described(seating: Seating) -> str:
    if seating.teams:
        return _("Two teams of two")
    return _("%(count)s players") % {"count": seating.seats}
