"""Adds a repository for each line of a list. A line may hold a token, so no result repeats what was typed."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum
from urllib.parse import unquote

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from dashboard.accounts.models import Team
from dashboard.credentials import store
from dashboard.repositories import naming
from dashboard.repositories.models import Repository
from dashboard.scans import submission
from dashboard.scans.models import Scan
from dashboard.updates import watches
from detector.errors import InputError
from detector.sources.git_address import check_literal_host, parse_git_url

MAX_LINES = 200
# What a list brings along from YAML, JSON, CSV or a wiki. A # before an @ may be part of a password.
_BULLET = re.compile(r"^[-*•]\s+")
_COMMENT = re.compile(r"\s#[^@#]*$")


@dataclass(frozen=True)
class Line:
    number: int
    text: str = field(repr=False)


class Verdict(Enum):
    ADDED = "Added", "good"
    SCANNED_AGAIN = "Queued again", "info"
    TOKEN_SAVED = "Token saved", "info"
    PRESENT = "Already here", "neutral"
    REFUSED = "Refused", "bad"

    def __init__(self, label: str, tone: str) -> None:
        self.label = label
        self.tone = tone


@dataclass(frozen=True)
class Result:
    line_number: int
    verdict: Verdict
    url: str = ""
    repository: Repository | None = None
    refusal: str = ""


def lines_of(text: str) -> list[Line]:
    lines = (Line(number, _bare(line)) for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1))
    return [line for line in lines if line.text and not line.text.startswith("#")]


def _bare(line: str) -> str:
    line = line.strip().removeprefix("\ufeff")
    return _BULLET.sub("", _COMMENT.sub("", line)).rstrip(",; \t")


def _only_url_in(line: Line) -> str:
    url = parse_git_url(line.text).url
    if re.search("[,;]", unquote(url)):
        raise InputError("git-url-invalid", "The line holds more than one value.", "Put each URL alone on its line.")
    return url


class Adder:
    def __init__(self, user: User, team: Team | None, schedule: int) -> None:
        """`team` is None only while no team exists."""
        self._user, self._team, self._schedule = user, team, schedule
        # By the URL's last part, so that a line is compared with few others.
        self._known: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
        scans = Scan.objects.filter(repository__team=team).exclude(git_url="", source_url="")
        for git_url, source_url, repository_id in scans.values_list("git_url", "source_url", "repository").distinct():
            self._namesakes(git_url or source_url).append((git_url or source_url, repository_id))

    def add(self, line: Line) -> Result:
        url = ""
        try:
            url = _only_url_in(line)
            # One for each line: a refusal leaves no repository, and does not undo the other lines.
            with transaction.atomic():
                verdict, repository = self._submit(line, url)
        except InputError as error:
            return Result(line.number, Verdict.REFUSED, url, refusal=str(error))
        self._team = repository.team
        self._namesakes(url).append((url, repository.pk))
        return Result(line.number, verdict, url, repository)

    def _submit(self, line: Line, url: str) -> tuple[Verdict, Repository]:
        ids = [each for known, each in self._namesakes(url) if not naming.are_different_urls(known, url)]
        present = Repository.objects.present().filter(pk__in=ids).order_by("pk").first()
        ended_badly = [Scan.Status.FAILED, Scan.Status.CANCELLED]
        if present and present.scans.exclude(status__in=ended_badly).exists():
            secrets = store.Secrets().with_those_in(line.text)
            if not secrets.token:
                return Verdict.PRESENT, present
            check_literal_host(url, settings.GIT_ALLOWED_HOSTS)
            store.keep(present, self._user, url, secrets)
            return Verdict.TOKEN_SAVED, present
        repository = present or submission.repository_for(self._user, self._free_name(url), self._team)
        submission.submit_git(repository, self._user, line.text, can_wait=True)
        if present:
            return Verdict.SCANNED_AGAIN, present
        watches.set_schedule(repository.pk, self._schedule)
        return Verdict.ADDED, repository

    def _namesakes(self, url: str) -> list[tuple[str, int]]:
        return self._known[naming.name_from_git_url(url).casefold()]

    def _free_name(self, url: str) -> str:
        """`utils`, or else `acme/utils`, and so on up to the host."""
        address = re.sub(r"^(\w+://)?([^/@]*@)?", "", url).removesuffix(".git")
        parts = unquote(address).split("/") if "://" in url else re.split("[:/]", unquote(address))
        longer = ["/".join(parts[-count:])[-naming.MAX_LENGTH :] for count in range(2, len(parts) + 1)]
        for name in filter(None, [naming.name_from_git_url(url), *longer]):
            name = submission.checked_line(unicodedata.normalize("NFC", name), "repository name", naming.MAX_LENGTH)
            if not Repository.objects.filter(team=self._team, name=name).exists():
                return name
        raise InputError(
            "name-taken", "The team has a repository of this name already.", "Add this one alone, under another name."
        )
