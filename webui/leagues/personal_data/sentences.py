"""Taking a person's names out of stored sentences: the record, remarks, and what bots wrote."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Q

from arena.messages import PHRASES, Message, Phrase, Value
from arena.text import quoted
from webui.leagues import record
from webui.leagues.models import Bot, Failure, Incident, Match, Notebook, Ruling, Upload
from webui.leagues.personal_data.plan import Plan, plain_name
from webui.leagues.personal_data.traces import Terms

_SOMEBODY = Phrase("erased-person", "an erased person")


@dataclass(frozen=True)
class Scrubber:
    names: Mapping[str, str]
    """What takes the place of each, where it fills a gap of one of our sentences."""
    terms: Terms
    """What is blanked in people's own words, and in the sentences of release 0.1.0."""

    def __call__(self, text: str) -> str:
        if not isinstance(text, Message) or text.code not in PHRASES:
            blanked = self.terms.blanked(text)
            return text if blanked == text else blanked
        if text.code == record.SETTINGS.code:
            return text  # It names only keys, and the league's own bots.
        params = {name: self._value(value) for name, value in text.params.items()}
        return text if params == text.params else PHRASES[text.code](**params)

    def _value(self, value: Value) -> Value:
        if isinstance(value, Message):
            return self(value)
        if isinstance(value, str):
            return self.names.get(value, value)
        return value if isinstance(value, int | float) else list(map(self._value, value))


def _scrubber(plan: Plan, bots: list[Bot], terms: Terms, *, of_members: bool = False) -> Scrubber:
    names: dict[str, str] = {}
    for row in plan.person.rows if of_members else ():
        for name in (row.pseudonym, row.name):
            names[name] = names[quoted(name)] = _SOMEBODY()
    for bot in bots:
        names |= {bot.name: plain_name(bot), quoted(bot.name): quoted(plain_name(bot))}
    # A bot called 7 must not take the numbers out of other sentences.
    worded = [bot.name for bot in bots if len(bot.name) > 1 and any(map(str.isalpha, bot.name))]
    return Scrubber(names, terms | Terms(worded))


def scrub_record(plan: Plan) -> None:
    """Lines about them lose every part of their name; others, only what is surely theirs."""
    rows, user = {row.pk for row in plan.person.rows}, plan.person.user
    about_them = Q(member__in=rows) | Q(entry__bot__in=plan.bots)
    about_them |= Q(match__participations__bot__in=plan.bots)
    about_them |= Q(before__user=user.pk, member=None) if user else Q()
    for row in rows:
        # A group's extension is on record under one of its members.
        about_them |= Q(kind=Ruling.Kind.EXTEND, before__has_key=str(row))
    theirs = Ruling.objects.filter(about_them).distinct()
    their_lines = {line.pk for line in theirs}
    their_actions = {(line.league_id, line.action) for line in theirs}
    elsewhere = Scrubber({}, plan.traces.sure)
    scrubbers = {}
    for league in plan.leagues:
        # Another league may have another bot of the same name.
        others = league.entries.exclude(bot__in=plan.renamed).values_list("bot__name", flat=True)
        bots = [bot for bot in plan.renamed if bot.name not in others]
        on_roster = any(row.league_id == league.course_id for row in plan.person.rows)
        for is_theirs, terms in ((True, plan.traces.possible), (False, plan.traces.likely)):
            scrubbers[league.pk, is_theirs] = _scrubber(plan, bots, terms, of_members=on_roster)
    for line in list(Ruling.objects.all()):
        undid = line.action.params.get("action") if isinstance(line.action, Message) else None
        is_theirs = line.pk in their_lines or (line.league_id, undid) in their_actions
        scrub = scrubbers.get((line.league_id, is_theirs), elsewhere)
        changes: dict[str, object] = {"action": scrub(line.action), "reason": scrub(line.reason)}
        if user and line.before.get("user") == user.pk:
            changes["before"] = line.before | {"user": None}
            if line.member_id is None and not line.kind:
                changes["action"] = Scrubber({user.username: _SOMEBODY()}, Terms(()))(line.action)
        if line.member_id in rows:
            # The line stays, and there is nobody for whom to undo it.
            changes |= {"member": None, "kind": "", "before": {}}
        if line.private and is_theirs:
            # It may be about their health, and need not name them.
            changes["reason"] = ""
        if any(getattr(line, name) != value for name, value in changes.items()):
            Ruling.objects.filter(pk=line.pk).update(**changes)


def scrub_remarks(plan: Plan) -> None:
    for bot in plan.renamed:
        scrub = _scrubber(plan, [bot], Terms(()))
        matches = Match.objects.filter(participations__bot=bot).exclude(remark="")
        for pk, remark in list(matches.values_list("pk", "remark")):
            if (scrubbed := scrub(remark)) != remark:
                Match.objects.filter(pk=pk).update(remark=scrubbed)


def scrub_faults_of_ours(plan: Plan) -> None:
    """These quote a database's or an engine's error, which may quote anything."""
    terms = plan.traces.sure | Terms([bot.endpoint for bot in plan.own])
    for model in (Incident, Failure):
        for pk, detail in list(model.objects.exclude(detail="").values_list("pk", "detail")):
            if terms.are_in(detail):
                model.objects.filter(pk=pk).update(detail=terms.blanked(detail))


def scrub_output(plan: Plan) -> None:
    """What their shared bots have written, such as a path with their name. It needs no lock."""
    terms = plan.traces.likely
    uploads = Upload.objects.filter(version__bot__in=plan.shared).exclude(output="")
    for pk, output in list(uploads.values_list("pk", "output")):
        if terms.are_in(output):
            uploads.filter(pk=pk, output=output).update(output=terms.blanked(output))
    notebooks = Notebook.objects.filter(participation__bot__in=plan.shared)
    for pk in list(notebooks.values_list("pk", flat=True)):
        for book in Notebook.objects.filter(pk=pk):
            notes = [note | {"text": terms.blanked(note["text"])} for note in book.notes]
            if (notes, output := terms.blanked(book.output)) != (book.notes, book.output):
                Notebook.objects.filter(pk=pk).update(notes=notes, output=output)
