"""What one call or `def` adds to a group."""

import re

from detector.frameworks.ruby.base import RubyFramework
from detector.frameworks.ruby.frames import Frame
from detector.frameworks.ruby.groups import Group, Mark, Written
from detector.languages.ruby.facts import Body, Call, Method, Value
from detector.report import Location, Status

_SCOPES = frozenset({"each", "all", "example", "context"})
_WHITESPACE = re.compile(r"\s+")
_ANONYMOUS = "anonymous"


def open_group(framework: RubyFramework, call: Call, frame: Frame, title: str, status: Status = "active") -> Group:
    parent = frame.group
    suite = () if parent is None or (parent.is_plain and call.name in framework.outermost_groups) else parent.suite
    group = Group(framework=framework, suite=(*suite, title), parent=parent)
    if call.name not in framework.inclusions:
        group.marks, group.tags = _metadata(framework, call, frame, status)
    if parent:
        parent.children.append(group)
    return group


def title_of_group(framework: RubyFramework, call: Call) -> str:
    words = [value for value in call.arguments if not value.key]
    if framework.marks:
        words = words[:1] + [value for value in words[1:2] if value.kind not in ("symbol", "variable")]
    texts = [value.text.removeprefix("::") if value.kind == "constant" else value.text for value in words]
    is_member = len(words) > 1 and words[0].kind == "constant" and texts[1].startswith(("#", ".", "::"))
    is_joined = is_member and framework.marks and not texts[1].startswith("#{")
    return ("" if is_joined else framework.title_separator).join(texts)


def add_example(group: Group, call: Call, frame: Frame, body: Body | None, status: Status, *, titled: bool) -> None:
    framework = group.framework
    first = call.arguments[0] if titled and call.arguments and not call.arguments[0].key else None
    title = first.text if first and first.kind != "nil" else ""
    is_matcher = call.name in framework.matcher_examples and first is not None and first.kind in ("other", "variable")
    if body is None and is_matcher:
        body = Body()
    written = _written(title or (body.summary if body else "") or _ANONYMOUS, call.line, frame, body)
    written.marks, written.tags = _metadata(framework, call, frame, status)
    if call.name in framework.method_examples:
        if first is None or (body is None and first.kind not in ("string", "template")):
            return
        known = frame.value(first)
        if known.kind in ("string", "symbol"):
            written.method = framework.method_prefix + _WHITESPACE.sub("_", known.text)
    group.tests.append(written)


def add_method(group: Group, method: Method, frame: Frame) -> None:
    framework = group.framework
    if method.is_singleton:
        group.class_methods[method.name] = frame.closure(method.body)
        return
    group.methods[method.name] = frame.closure(method.body)
    if framework.method_prefix and method.name.startswith(framework.method_prefix):
        written = _written(method.name, method.line, frame, method.body)
        written.method, written.is_def = ("" if "#{" in method.name else method.name), True
        written.is_public = method.visibility == "public" if method.visibility else frame.is_public
        group.tests.append(written)
    elif framework.method_prefix and method.name in framework.setups:
        group.replaces_setup = method.body.opening[0] != "super"
        add_setup(group, method.body, method.line, frame)


def add_setup(group: Group, body: Body, line: int, frame: Frame) -> None:
    opening, reason = body.opening
    if opening in group.framework.openings and not frame.is_conditional:
        group.setup_marks.append(Mark(group.framework.openings[opening], Location(frame.file.path, line), reason))


def is_unfiltered(hook: Call) -> bool:
    return all(value.text in _SCOPES and not value.key for value in hook.arguments)


def change_methods(group: Group, call: Call, frame: Frame) -> None:
    """For Ruby's own calls that define, copy, hide or remove methods."""
    prefix = group.framework.method_prefix
    if not prefix:
        return
    names = [frame.value(value).text for value in call.arguments]
    if call.name in ("define_method", "alias_method"):
        if names and names[0].startswith(prefix):
            _define(group, call, frame, names)
    elif call.name in ("undef_method", "remove_method"):
        if not frame.is_conditional:
            group.tests[:] = [test for test in group.tests if test.method not in names]
            group.undefined.update(names if call.name == "undef_method" else ())
        for test in group.tests:
            test.is_conditional |= test.method in names
    elif not names:
        frame.is_public = call.name == "public"
    elif call.name == "public":
        is_computed = any(frame.value(value).kind not in ("symbol", "string") for value in call.arguments)
        for test in group.tests:
            test.is_public |= is_computed or test.method in names
        group.undefined.difference_update(names)
    else:
        own = [test for test in group.tests if test.method in names]
        for test in own:
            # Under a condition that the method's own definition is not under, it may stay public.
            test.is_public &= not set(frame.branches) <= set(test.branches)
        if not frame.is_conditional:
            group.undefined.update(set(names) - {test.method for test in own})


def _define(group: Group, call: Call, frame: Frame, names: list[str]) -> None:
    title = call.arguments[0].text if call.arguments[0].kind != "variable" else names[0]
    original = next((test for test in reversed(group.tests) if test.method in names[1:]), None) if names[1:] else None
    written = _written(title, call.line, frame, call.block or (original and original.body) or Body())
    written.method = "" if "#{" in names[0] else names[0]
    if original:
        # Its body lives on under the new name, whatever replaces it.
        original.is_conditional = True
    group.tests.append(written)


def _written(name: str, line: int, frame: Frame, body: Body | None) -> Written:
    return Written(
        name=name,
        at=Location(frame.file.path, line),
        file=frame.loaded,
        body=body,
        is_repeated=frame.is_repeated,
        is_conditional=frame.is_conditional,
        branches=frame.branches,
    )


def _metadata(framework: RubyFramework, call: Call, frame: Frame, status: Status) -> tuple[list[Mark], tuple[str, ...]]:
    at = Location(frame.file.path, call.line)
    marks = [] if status == "active" else [Mark(status, at)]
    tags = []
    for position, value in enumerate(call.arguments if framework.marks else ()):
        if not value.key and (position == 0 or value.kind != "symbol"):
            continue
        key = value.key or value.text
        truth = True if value.kind == "template" else frame.truth(value)
        if key in framework.marks:
            if truth is not None:
                marks.append(Mark(framework.marks[key], at, _words(value), truth))
        elif key in ("if", "unless"):
            if truth == (key == "unless"):
                marks.append(Mark("skipped", at))
        elif not value.key or value.kind == "true":
            tags.append(key)
        elif value.kind in ("string", "symbol"):
            tags.append(f"{key}:{value.text}")
    return marks, tuple(tags)


def _words(value: Value) -> str:
    return value.text if value.key and value.kind in ("string", "template") else ""
