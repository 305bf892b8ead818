"""Gradle's two ways to choose test classes: patterns on the paths of class files, and filters on names."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import lru_cache

from detector.project.folders import matched_lengths
from detector.project.jvm.builds.gradle.tasks import Entry, TestTask
from detector.project.jvm.builds.model import CANNOT_TELL, EXCLUDED, NOT_INCLUDED, YES, Answer, Obstacle

_Matcher = Callable[[str, str], bool]


def selects(task: TestTask, class_name: str) -> Answer:
    files, names = task.patterns, task.filter.patterns
    answers = (
        _not_excluded(task, files["excludes"].entries, class_name, _matches_file_or_folder),
        _not_excluded(task, names["excludePatterns"].entries, class_name, _filters_whole_class),
        _included(task, files["includes"].entries, class_name, _matches_file),
        _included(task, names["includePatterns"].entries, class_name, _may_pass_filter),
    )
    obstacle = next((answer for answer in answers if isinstance(answer, Obstacle)), None)
    return obstacle or (CANNOT_TELL if CANNOT_TELL in answers else YES)


def _not_excluded(task: TestTask, entries: list[Entry], class_name: str, matches: _Matcher) -> Answer:
    answer: Answer = YES
    for entry in entries:
        if entry.text is None or matches(entry.text, class_name):
            if entry.text is not None and entry.is_sure:
                cause = f"The pattern {entry.text} at {entry.place} excludes the class from Gradle's {task.name} task."
                return Obstacle(EXCLUDED, cause, "Narrow the pattern, or add a Test task that runs the class.")
            answer = CANNOT_TELL
    return answer


def _included(task: TestTask, entries: list[Entry], class_name: str, matches: _Matcher) -> Answer:
    if not entries or any(entry.text is not None and matches(entry.text, class_name) for entry in entries):
        return YES
    if any(entry.text is None for entry in entries) or not any(entry.is_sure for entry in entries):
        return CANNOT_TELL
    listed = ", ".join(dict.fromkeys(entry.text or "" for entry in entries[:5])) + (", …" if entries[5:] else "")
    cause = f"Gradle's {task.name} task includes only {listed} ({entries[0].place}), and the class does not match."
    return Obstacle(NOT_INCLUDED, cause, "Rename the class to match, or add a pattern for it.")


def _matches_wildcards(text: str, pattern: str) -> bool:
    return fnmatchcase(text, pattern.replace("[", "[[]"))


@lru_cache(maxsize=512)
def _segments(pattern: str) -> list[str]:
    pattern = pattern.replace("\\", "/").replace("[", "[[]")
    return list(filter(None, (pattern + "**" if pattern.endswith("/") else pattern).split("/")))


def _matches_file_or_folder(pattern: str, class_name: str) -> bool:
    """Gradle does not enter an excluded folder."""
    return _matches_file(f"{pattern}/**", class_name)


def _matches_file(pattern: str, class_name: str) -> bool:
    """As Ant does: `**` stands for any folders."""
    parts = f"{class_name.replace('.', '/')}.class".split("/")
    segments = _segments(pattern)
    if not segments or (segments[-1] != "**" and not fnmatchcase(parts[-1], segments[-1])):
        return False
    return len(parts) in matched_lengths(segments, parts)


def _name_for(pattern: str, class_name: str) -> str:
    """A filter that starts with a capital is held against the name without its package."""
    return class_name.rpartition(".")[2] if pattern[:1].isupper() else class_name


def _filters_whole_class(pattern: str, class_name: str) -> bool:
    name, pattern = _name_for(pattern, class_name), pattern.replace("?", "\0")
    return _matches_wildcards(name, pattern) or (pattern.endswith("*") and _matches_wildcards(f"{name}.", pattern))


def _may_pass_filter(pattern: str, class_name: str) -> bool:
    """Past its first `*`, a filter may match the name of a method."""
    name, start = _name_for(pattern, class_name), pattern.partition("*")[0]
    if start.startswith((f"{name}.", f"{name}$")):
        return True
    return name.startswith(start) if "*" in pattern else name == start or name.startswith(f"{start}$")
