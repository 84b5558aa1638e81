"""The short forms. They collect; `webui.leagues` judges."""

from typing import TYPE_CHECKING

from django import forms
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from arena.wire.client.describe import own_games
from webui.accounts.models import User
from webui.leagues.members.access import common_sight, leagues_taking_entries
from webui.leagues.models import Bot, Entry, League
from webui.leagues.models.bot import MAX_NAME_LENGTH
from webui.pages.templatetags.arena import name as name_of

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


def moment_field(
    label: "StrPromise", help_text: "StrPromise", *, required: bool = False
) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")
    in_zone = format_lazy(help_text, zone=lazy(get_current_timezone_name, str)())
    return forms.DateTimeField(required=required, widget=widget, help_text=in_zone, label=label)


NEAREST = 100


class LeaguesField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, league: League) -> str:
        return name_of(league)


class EntryForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH, label=_("Name"), help_text=_("What the leaderboard calls it.")
    )

    def __init__(self, user: User, data: QueryDict | None, preferred: str | None) -> None:
        super().__init__(data)
        accepting = self._leagues_for(user)
        ladders = [league.slug for league in accepting if league.is_ladder]
        self._user, self._is_for_any_ladder = user, not preferred
        self.fields["leagues"] = LeaguesField(
            accepting,
            label=_("Leagues"),
            to_field_name="slug",
            initial=[preferred] if preferred else ladders,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": _("Choose at least one league.")},
        )

    def chosen_for_an_upload(self) -> list[League]:
        """None if our own ticks were left as they were: the bot then enters those that it plays."""
        leagues = list(self.cleaned_data["leagues"])
        is_untouched = self._is_for_any_ladder and "leagues" not in self.changed_data
        is_new = not self._user.bots.filter(name__iexact=self.cleaned_data["name"]).exists()
        are_ours = {league.game for league in leagues} <= own_games(())
        return [] if is_untouched and is_new and are_ours else leagues

    def _leagues_for(self, user: User) -> QuerySet[League]:
        return leagues_taking_entries(user)


class SubmitForm(EntryForm):
    endpoint = forms.CharField(
        label=_("Endpoint"),
        required=False,
        empty_value=None,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
        help_text=_(
            "Leave it empty to play from your own machine. "
            "Or give its host and port, with grpcs:// if it uses TLS."
        ),
    )

    def _leagues_for(self, user: User) -> QuerySet[League]:
        return super()._leagues_for(user).filter(accepts=League.Entries.ANY)


class ExtensionForm(forms.Form):
    until = moment_field(_("New deadline"), _("In {zone} time."), required=True)
    reason = forms.CharField(
        label=_("Reason"), required=False, help_text=_("If you wish. Only staff can read it.")
    )


class ChallengeForm(forms.Form):
    def __init__(self, bot: Bot, league: League, data: QueryDict | None) -> None:
        super().__init__(data)
        playing = Bot.objects.filter(entries__league=league, entries__state=Entry.State.ACTIVE)
        opponents = playing.filter(paused_at=None).exclude(pk=bot.pk).order_by("name")
        if league.is_sealed:
            opponents = opponents.filter(is_secret=False)
        if opponents.count() > 3 * NEAREST:
            opponents = opponents.filter(_worth_meeting(bot, league))
        for number in range(1, league.seating.sides):
            label = (
                _("Opponent")
                if league.seating.sides == 2
                else _("Opponent %(number)d") % {"number": number}
            )
            self.fields[f"opponent{number}"] = forms.ModelChoiceField(opponents, label=label)


def _worth_meeting(bot: Bot, league: League) -> Q:
    """Of a field too large for a list: the listed bots, the leaders, and those near this one."""
    own = league.standings.filter(bot=bot).values_list("position", flat=True).first() or 0
    near = Q(position__lte=NEAREST) | Q(position__range=(own - NEAREST, own + NEAREST))
    rows = common_sight(league).standings.filter(near)
    return Q(listed_in=league) | Q(pk__in=rows.values("bot"))


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    identifier = forms.CharField(label=_("Id"), max_length=200, required=False)
    email = forms.CharField(label=_("Email"), max_length=254, required=False)
    pseudonym = forms.CharField(
        label=_("Pseudonym"), max_length=60, help_text=_("What public pages show.")
    )
    group = forms.CharField(
        label=pgettext_lazy("of people", "Group"),
        max_length=100,
        required=False,
        help_text=_("Members of one group share a bot and a mark."),
    )
