"""Handing in a whole class's code from a gradebook's "download all submissions" ZIP."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from typing import IO

from django.conf import settings

from arena.errors import InputError
from arena.folders.archives import File, files_in_zip
from arena.messages import Phrase
from arena.text import quoted
from webui.accounts.models import User
from webui.guards.limits import CLASS_ZIPS
from webui.leagues.members.groups import Groups
from webui.leagues.models import League, Member
from webui.leagues.schedule import extensions
from webui.leagues.uploads.senders import Directory
from webui.leagues.uploads.submission_code import Code, TooMuchError, Unpacker
from webui.leagues.uploads.submission_names import Attempt, Sender, sort_by_sender

MAX_SENDERS = 1000
_NAMED = 8

_NO_SUBMISSIONS = Phrase(
    "submissions-none",
    "no file in this ZIP is named as Canvas, Moodle, Blackboard or Brightspace names a "
    "submission: send the ZIP as it was downloaded",
)
_TOO_MANY = Phrase(
    "submissions-too-many",
    "the ZIP has the work of over %(most)s people: download a part of the class at a time",
)
_NOBODY = Phrase("submission-unmatched", "it fits nobody on the roster")
_COULD_BE = Phrase("submission-could-be", "it could be the work of %(names)s")
_CONTESTED = Phrase(
    "submission-contested", "several people in the ZIP have the name of the member %(name)s"
)
_NO_ORDER = Phrase(
    "submission-no-order", "there are several attempts, and none is clearly the last"
)
_DIFFERENT = Phrase(
    "submission-group-differs", "their group sent different bots, and none is clearly the last"
)
_SUPERSEDED = Phrase("submission-superseded", "their group's bot is taken from %(sender)s")
_BY_NAME = Phrase("submission-by-name", "matched by name")
_LATE = Phrase("submission-late", "the gradebook marks it late")
_LAST_OF = Phrase("submission-last-attempt", "the last of %(attempts)s attempts")
_EARLIER = Phrase("submission-earlier-attempt", "an earlier attempt, since the last holds no bot")
_LEFT_OUT = Phrase("submission-left-out", "left out: %(files)s")


class Verdict(StrEnum):
    """In the order in which they need a look."""

    REFUSED = "refused"
    AMBIGUOUS = "ambiguous"
    UNMATCHED = "unmatched"
    NO_BOT = "no bot"
    SUPERSEDED = "superseded"
    MATCHED = "matched"
    HANDED_IN = "handed in"


@dataclass
class Submission:
    sender: Sender
    attempts: list[Attempt]
    verdict: Verdict = Verdict.MATCHED
    members: list[Member] = field(default_factory=list)
    """Those whose mark it would be."""
    remarks: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)
    sha256: str = ""
    attempt: Attempt | None = None
    """The one that has the bot."""

    @property
    def ticket(self) -> str:
        """Names this code for these people, so that what is confirmed is what was shown."""
        return f"{self.members[0].pk}-{self.sha256}"

    def rule_out(self, verdict: Verdict, why: str) -> None:
        self.verdict, self.remarks = verdict, [why]


@dataclass(frozen=True)
class Review:
    submissions: list[Submission]
    missing: list[Member]
    """Those for whom the ZIP gives no bot."""
    strays: list[str]

    def having(self, verdict: Verdict) -> list[Submission]:
        return [each for each in self.submissions if each.verdict == verdict]


def preview_submissions(league: League, file: IO[bytes], by: User) -> Review:
    with CLASS_ZIPS.taken_by(by.pk):
        return _review(league, files_in_zip(file))


def hand_in_submissions(
    league: League, file: IO[bytes], by: User, tickets: Collection[str] | None = None
) -> Review:
    """All that are matched, or those with these tickets. One bot is in memory at a time."""
    with CLASS_ZIPS.taken_by(by.pk):
        review = _review(league, files := files_in_zip(file))
        unpacker = Unpacker(files, settings.UPLOAD_MB)
        for each in review.having(Verdict.MATCHED):
            if each.attempt and (tickets is None or each.ticket in tickets):
                try:
                    packed = _code(unpacker, each.sender, each.attempt).packed
                    extensions.hand_in_for(league, each.members[0], packed, by)
                    each.verdict = Verdict.HANDED_IN
                except InputError as error:
                    each.rule_out(Verdict.REFUSED, error.message)
    review.submissions.sort(key=_urgency)
    return review


def _urgency(submission: Submission) -> tuple[int, str]:
    return list(Verdict).index(submission.verdict), str(submission.sender).casefold()


def _review(league: League, files: list[File]) -> Review:
    extensions.require_open_assignment(league)
    unpacker = Unpacker(files, settings.UPLOAD_MB)
    attempts, strays = sort_by_sender(files)
    if not attempts:
        raise InputError(_NO_SUBMISSIONS())
    if len(attempts) > MAX_SENDERS:
        raise InputError(_TOO_MANY(most=f"{MAX_SENDERS:,}"))
    groups = Groups(league)
    submissions = [Submission(*each) for each in attempts.items()]
    _match(submissions, groups)
    by_group = defaultdict(list)
    for each in submissions:
        if each.verdict == Verdict.MATCHED:
            _find_bot(each, unpacker)
        if each.verdict == Verdict.MATCHED:
            by_group[each.members[0]].append(each)
    for rivals in by_group.values():
        _keep_one(rivals)
    served = {m for each in submissions if each.verdict == Verdict.MATCHED for m in each.members}
    missing = [member for member in groups.members.values() if member not in served]
    return Review(sorted(submissions, key=_urgency), missing, strays)


def _match(submissions: list[Submission], groups: Groups) -> None:
    directory, by_name, claims = Directory(groups), [], Counter[Member]()
    for each in submissions:
        members, is_by_name = directory.find(each.sender)
        if not members:
            each.rule_out(Verdict.UNMATCHED, _NOBODY())
        elif len(members) > 1:
            names = [quoted(f"{member.name} {member.identifier}") for member in members]
            each.rule_out(Verdict.AMBIGUOUS, _COULD_BE(names=_some(names)))
        else:
            each.members = groups.of(members[0])
            claims[members[0]] += 1
            if is_by_name:
                each.remarks.append(_BY_NAME())
                by_name.append((each, members[0]))
    for each, member in by_name:
        if claims[member] > 1:
            each.members = []
            each.rule_out(Verdict.AMBIGUOUS, _CONTESTED(name=quoted(member.name)))


def _find_bot(submission: Submission, unpacker: Unpacker) -> None:
    attempts = submission.attempts
    if len(attempts) > 1 and not all(attempt.when for attempt in attempts):
        submission.rule_out(Verdict.AMBIGUOUS, _NO_ORDER())
        return
    problems = []
    for attempt in sorted(attempts, key=lambda each: str(each.when), reverse=True):
        try:
            code = _code(unpacker, submission.sender, attempt)
        except TooMuchError:
            raise
        except InputError as error:
            problems.append(error.message)
            continue
        submission.attempt, submission.sha256 = attempt, code.packed.sha256
        submission.files = _some(code.used)
        if len(attempts) > 1:
            submission.remarks.append(_EARLIER() if problems else _LAST_OF(attempts=len(attempts)))
        submission.remarks += [_LATE()] * attempt.is_late
        submission.remarks += [_LEFT_OUT(files=_some(code.left_out))] * bool(code.left_out)
        return
    submission.rule_out(Verdict.NO_BOT, problems[0])
    submission.files = _some([quoted(file.name) for each in attempts for file in each.files])


def _code(unpacker: Unpacker, sender: Sender, attempt: Attempt) -> Code:
    return unpacker.code_in(attempt.files, has_copy_numbers=sender.system == "canvas")


def _keep_one(rivals: list[Submission]) -> None:
    """Partners may each send the group's bot."""
    times = [each.attempt.when if each.attempt else None for each in rivals]
    latest = max(filter(None, times)) if all(times) else None
    last = [each for each, when in zip(rivals, times, strict=True) if latest in (None, when)]
    is_clear = len({each.sha256 for each in last}) == 1
    for each in rivals:
        if not is_clear:
            each.rule_out(Verdict.AMBIGUOUS, _DIFFERENT())
        elif each is not last[0]:
            each.rule_out(Verdict.SUPERSEDED, _SUPERSEDED(sender=quoted(str(last[0].sender))))


def _some(names: list[str]) -> list[str]:
    return names[:_NAMED] + ["…"] * (len(names) > _NAMED)
