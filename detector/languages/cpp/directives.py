"""Takes the directives out of a file, and blanks its comments, literals and `#if 0` blocks."""

import re
from dataclasses import dataclass

from detector.languages.cpp.facts import Branch, Define, Include
from detector.languages.cpp.tokens import COMMENT, LITERAL
from detector.languages.line_counter import LineCounter

# In `Preprocessed.code`, these stand where a conditional opens, has another arm, and ends.
IF, ELSE, ENDIF = "\x01", "\x02", "\x03"

_DIRECTIVE = (
    r"""\n[ \t]*+#[ \t]*+(?P<verb>\w*+)"""
    rf"""(?P<rest>(?:[^\n\\/"']++|\\\n?|{COMMENT}|"(?:[^"\\\n]++|\\(?s:.))*+"|'\\?.'|[/"'])*+)"""
)
_NO_CODE = re.compile(f"{_DIRECTIVE}|{COMMENT}|{LITERAL}")
_COMMENT_OR_LITERAL = re.compile(f"{COMMENT}|{LITERAL}")
_INCLUDED = re.compile(rf'(?:\s++|{COMMENT})*+[<"]([^>"\n]++)')
_DEFINED = re.compile(r"\s*+(\w++)(?:\(([^()]*+)\))?(.*)", re.DOTALL)
_NEGATED = re.compile(r"\s*+(?:!\s*+defined[\s(]*+)?(\w++)[\s)]*+")
_GUARD_DEFINE = re.compile(rf"(?:\s++|{COMMENT})*+#[ \t]*+define[ \t]++(\w++)[ \t]*+1?[ \t]*+(?:\n|/[/*])")
_NEVER = re.compile(r"\(*+(?:0|false)\)*+(?:&&[^|]*+)?|[^|]*&&(?:0|false)")
_ALWAYS = re.compile(r"\(*+(?:1|true)\)*+(?:\|\|.*+)?")
_DEEPEST_BRANCH = 16


def without_comments(text: str) -> str:
    if "/" in text:
        text = _COMMENT_OR_LITERAL.sub(lambda match: " " if match[0].startswith("/") else match[0], text)
    return text.replace("\\\n", "")


@dataclass
class _Conditional:
    outer: Branch
    is_in_dead_code: bool
    # Whether an arm so far is always taken, and whether one may be.
    is_settled: bool = False
    may_be_taken: bool = False


class Preprocessed:
    """`code` has the offsets of `text`. Of a literal it keeps one quote."""

    def __init__(self, text: str) -> None:
        self.text = f"\n{text}"
        self.line_at = LineCounter(self.text, "\n", first_line=0).line_at
        self.includes: list[Include] = []
        self.defines: list[Define] = []
        # By the offset of each IF, ELSE and ENDIF, the branch that begins there.
        self.branches: dict[int, Branch] = {}
        self._branch: Branch = ()
        self._open: list[_Conditional] = []
        self._is_dead = False
        # The macros that the file itself sets to 0 in every build.
        self._zeros: set[str] = set()
        parts, end = [], 0
        for match in _NO_CODE.finditer(self.text):
            start = match.start()
            parts.append(" " * (start - end) if self._is_dead else self.text[end:start])
            end = match.end()
            if match["verb"] is not None:
                mark = self._directive(match)
            else:
                mark = "" if self._is_dead or self.text[start] == "/" else '"'
            parts.append(mark.ljust(end - start))
        parts.append("" if self._is_dead else self.text[end:])
        self.code = "".join(parts)

    def _directive(self, match: re.Match[str]) -> str:
        verb, rest, line = match["verb"], without_comments(match["rest"]), self.line_at(match.start() + 1)
        if verb.startswith(("if", "el", "endif")):
            mark = self._conditional(match, rest, line)
            self.branches[match.start()] = self._branch
            return mark
        if self._is_dead:
            return ""
        if verb in ("include", "import", "include_next") and (included := _INCLUDED.match(match["rest"])):
            self.includes.append(Include(included[1].replace("\\", "/"), line))
        elif verb in ("define", "undef") and (defined := _DEFINED.match(rest)):
            parameters = None if defined[2] is None else tuple("".join(defined[2].split()).split(","))
            replacement = defined[3].strip() if verb == "define" else None
            self.defines.append(Define(defined[1], line, self._branch, parameters, replacement))
            self._zeros.discard(defined[1])
            if replacement in ("0", "false") and not self._branch:
                self._zeros.add(defined[1])
        return ""

    def _conditional(self, match: re.Match[str], condition: str, line: int) -> str:
        verb = match["verb"]
        if verb.startswith("if"):
            self._open.append(_Conditional(self._branch, self._is_dead))
        if not self._open:
            return ""
        group = self._open[-1]
        self._branch, self._is_dead = group.outer, group.is_in_dead_code
        if verb == "endif":
            self._open.pop()
            return ENDIF if group.may_be_taken else ""
        dense = "".join(condition.split()) if verb in ("if", "elif") else ""
        if self._is_dead or group.is_settled or dense in self._zeros or _NEVER.fullmatch(dense):
            self._is_dead = True
            return ""
        group.is_settled = verb == "else" or bool(_ALWAYS.fullmatch(dense))
        if not group.may_be_taken and (group.is_settled or self._is_guard(match, condition)):
            return ""
        mark, group.may_be_taken = ELSE if group.may_be_taken else IF, True
        self._branch = (*group.outer, line)[:_DEEPEST_BRANCH]
        return mark

    def _is_guard(self, match: re.Match[str], condition: str) -> bool:
        if len(self._open) > 1 or not (match["verb"] == "ifndef" or "!" in condition):
            return False
        tested, defined = _NEGATED.fullmatch(condition), _GUARD_DEFINE.match(self.text, match.end())
        return bool(tested and defined and tested[1] == defined[1])
