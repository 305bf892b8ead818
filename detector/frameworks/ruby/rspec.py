"""RSpec, with the words that Capybara, rspec-its, Pundit and rswag add."""

import re

from detector.frameworks.ruby.base import RubyFramework
from detector.report import Status

_GROUPS: dict[str, Status] = {
    **dict.fromkeys(("describe", "context", "example_group", "feature"), "active"),
    **dict.fromkeys(("xdescribe", "xcontext", "xfeature"), "skipped"),
    **dict.fromkeys(("fdescribe", "fcontext", "ffeature"), "focused"),
}

RSPEC = RubyFramework(
    id="rspec",
    label="RSpec",
    family="RSpec",
    colour=12,
    focuses_groups_unmarked=True,
    gems=("rspec", "rspec-core", "rspec-rails"),
    libraries=re.compile(r"rspec(?:[/-](?!mocks|expectations|matchers|support|core/rake_task).*)?|.*/rspec"),
    namespace="RSpec",
    group_class="RSpec::Core::ExampleGroup",
    folder="spec",
    suffix="_spec.rb",
    options_file=".rspec",
    idioms=frozenset({"expect", "should"}),
    groups=_GROUPS,
    outermost_groups=frozenset(_GROUPS),
    examples={
        **dict.fromkeys(("it", "specify", "example", "scenario"), "active"),
        **dict.fromkeys(("xit", "xspecify", "xexample", "xscenario", "skip"), "skipped"),
        **dict.fromkeys(("fit", "fspecify", "fexample", "fscenario", "focus"), "focused"),
        "pending": "xfail",
    },
    library_groups=frozenset({"permissions", "path", "get", "post", "put", "patch", "delete", "head", "response"}),
    library_examples=frozenset({"run_test!"}),
    attribute_examples={"its": "active", "xits": "skipped", "fits": "focused"},
    title_separator=" ",
    marks={"skip": "skipped", "pending": "xfail", "focus": "focused"},
    openings={"skip": "skipped", "pending": "xfail"},
    setups=frozenset({"before", "prepend_before", "append_before", "background"}),
    shared_groups=frozenset({"shared_examples", "shared_examples_for", "shared_context"}),
    inclusions={
        "it_behaves_like": "behaves like",
        "it_should_behave_like": "it should behave like",
        "include_examples": None,
        "include_context": None,
    },
)
