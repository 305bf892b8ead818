"""`cargo test`, with the crates whose attributes expand to its `#[test]`."""

from collections.abc import Sequence
from dataclasses import dataclass

from detector.frameworks.base import Framework
from detector.languages.rust.attributes import holds
from detector.languages.rust.facts import Attribute, Function
from detector.languages.rust.tokens import string_value

# By the last part of the path, so `test` covers `tokio::test`, `sqlx::test` and their like. A `!` is a macro around it.
_PLAIN = frozenset({"test", "rstest", "gtest", "wasm_bindgen_test"})
_MULTIPLYING = frozenset(
    {"test_case", "test_matrix", "parameterized", "test_resources", "apply"}
    | {"quickcheck", "quickcheck!", "proptest", "property_test"}
)
_MULTIPLYING_PARAMETERS = frozenset({"case", "values", "files"})
# These end in `_test`, and only change a test that something else marks.
_DECORATORS = frozenset({"traced_test", "logged_test", "serial_test"})
_PROPERTY_MACROS = frozenset({"proptest!"})


@dataclass(frozen=True, kw_only=True)
class CargoTest(Framework):
    def marks_of(self, attributes: Sequence[Attribute], *, in_test_code: bool) -> list[Attribute]:
        """The attributes that make the function a test."""
        if any(each.simple_name in ("template", "fixture") for each in attributes):
            return []
        return [each for each in attributes if _is_mark(each, in_test_code)]

    def is_parameterized(self, function: Function, attributes: Sequence[Attribute]) -> bool:
        names = {each.simple_name for each in attributes}
        return function.has_parameters and (
            not names.isdisjoint(_MULTIPLYING | _PROPERTY_MACROS)
            or any(map(_is_case, attributes))
            or not _MULTIPLYING_PARAMETERS.isdisjoint(function.parameter_attributes)
            or any(each.simple_name == "rstest" and each.arguments for each in attributes)
        )

    def skip_reason(self, attributes: Sequence[Attribute]) -> str | None:
        """None unless it is ignored without condition."""
        # To rstest, an attribute above a case belongs to that case alone.
        cases = [at for at, each in enumerate(attributes) if _is_case(each)]
        for each in attributes[cases[-1] if cases else 0 :]:
            if each.name == "ignore" and holds(each.condition, under_test=True):
                return string_value(each.arguments) or ""
        return None


def _is_case(attribute: Attribute) -> bool:
    """rstest's `#[case(…)]` and `#[case::any_name(…)]`."""
    return attribute.name.partition("::")[0] == "case"


def _is_mark(attribute: Attribute, in_test_code: bool) -> bool:
    name = attribute.simple_name
    if _is_case(attribute) or holds(attribute.condition, under_test=True) is False:
        return False
    if name in _PLAIN:
        return True
    # `apply` is also macro_rules_attribute's, and a name that ends in `_test` is a custom, not a rule.
    by_custom = name == "apply" or (name.endswith("_test") and name not in _DECORATORS)
    return in_test_code if by_custom else name in _MULTIPLYING


CARGO_TEST = CargoTest(id="cargo-test", label="cargo test", family="cargo test", colour=27)
