import pytest

from tests.support.scanning import flagged, listed, scan_files

EXAMPLE = "RSpec.describe('a') { it('b') {} }"
CHECKING = "def test_a; assert true; end"


def scan_class(body):
    return scan_files({"test/cart_test.rb": f"class CartTest < ActiveSupport::TestCase\n{body}\nend\n"})


@pytest.mark.parametrize(
    "body", [f"private\n{CHECKING}", f"protected\n{CHECKING}", f"private {CHECKING}", f"{CHECKING}\nprivate :test_a"]
)
def test_private_test(body):
    report = scan_class(body)
    assert (flagged(report), listed(report)) == ([("ruby-private-test", "test_a")], ["CartTest > test_a (unreachable)"])


@pytest.mark.parametrize(
    "body",
    [
        f"private\npublic\n{CHECKING}",
        f"private\n{CHECKING}\npublic :test_a",
        f"def test_b; test_a; end\nprivate\n{CHECKING}",
        "private\ndef test_a(x); assert x; end",
        f'def check(n); send("test_#{{n}}"); end\nprivate\n{CHECKING}',
        "private\ndef test_data; [1]; end",
        "private\ntest('a') { assert true }",
        f"private def helper; end\n{CHECKING}",
    ],
)
def test_private_near_miss(body):
    assert flagged(scan_class(body)) == []


@pytest.mark.parametrize(("first", "subject"), [(CHECKING, "test_a"), ("test('a') {}", "a")])
def test_duplicate(first, subject):
    assert flagged(scan_class(f"{first}\n{CHECKING}")) == [("ruby-duplicate-test", subject)]


@pytest.mark.parametrize(
    "body",
    [
        f"if jruby?\n{CHECKING}\nelse\n{CHECKING}\nend",
        f"{CHECKING}\nif jruby?\n{CHECKING}\nend",
        f"{CHECKING}\nalias test_b test_a\n{CHECKING}",
        f"{CHECKING}\nundef test_a\n{CHECKING}",
        f"{CHECKING}\nclass Inner < CartTest\n{CHECKING}\nend",
        "it('a') {}\nit('a') {}",
    ],
)
def test_duplicate_near_miss(body):
    assert flagged(scan_class(body)) == []


def scan_misnamed(others):
    return scan_files({"spec/a_spec.rb": EXAMPLE, "spec/api/orders.rb": EXAMPLE, **others})


@pytest.mark.parametrize(
    "others",
    [
        {},
        {"spec/spec_helper.rb": "Dir[Rails.root.join('spec', 'support', '**', '*.rb')].each { |f| require f }"},
        {"spec/spec_helper.rb": "# require 'api/orders'"},
        {"Rakefile": "RSpec::Core::RakeTask.new { |t| t.pattern = 'spec/**/*_spec.rb' }"},
    ],
)
def test_unloaded_spec(others):
    assert flagged(scan_misnamed(others)) == [("ruby-unloaded-spec", "orders.rb")]


@pytest.mark.parametrize(
    "others",
    [
        {".rspec": "--pattern spec/**/*.rb"},
        {".rspec": "<%= ENV['OPTIONS'] %>"},
        {"spec/spec_helper.rb": "require_relative 'api/orders'"},
        {"spec/spec_helper.rb": 'Dir["#{__dir__}/api/*.rb"].each { |f| require f }'},
        {"Rakefile": "RSpec::Core::RakeTask.new { |t| t.pattern = 'spec/{api,web}/*.rb' }"},
        {"Rakefile": "RSpec::Core::RakeTask.new { |t| t.pattern = chosen_files }"},
        {".github/workflows/ci.yml": "run: bundle exec rspec spec/api/orders.rb"},
    ],
)
def test_something_may_load_the_spec(others):
    assert flagged(scan_misnamed(others)) == []


RAKEFILE = {"Rakefile": "Rake::TestTask.new { |t| t.pattern = 'test/**/*_test.rb' }"}


@pytest.mark.parametrize(
    ("others", "count"),
    [
        (RAKEFILE, 1),
        ({"Gemfile": "gem 'rails'"}, 1),
        ({}, 0),
        ({"Rakefile": "Rake::TestTask.new { |t| t.test_files = FileList['test/*_test.rb', 'test/*_tests.rb'] }"}, 0),
        ({**RAKEFILE, "test/a_test.rb": "require 'cart_tests'"}, 0),
        ({**RAKEFILE, "test/a_test.rb": "class ATest < CartTests; end"}, 0),
    ],
)
def test_unloaded_test(others, count):
    report = scan_files({"test/cart_tests.rb": f"class CartTests < Minitest::Test\n{CHECKING}\nend", **others})
    assert flagged(report) == [("ruby-unloaded-test", "cart_tests.rb")] * count


def test_focus_is_a_finding_only_where_it_filters():
    files = {"spec/a_spec.rb": "RSpec.describe('a') { fit('b') {} }"}
    assert flagged(scan_files(files)) == []
    files["spec/spec_helper.rb"] = "RSpec.configure { |c| c.filter_run focus: true }"
    assert flagged(scan_files(files)) == [("ruby-focused-example", "b")]


def test_a_gem_may_be_named_like_the_folder_of_tasks():
    report = scan_files(
        {
            "shop_tasks/Gemfile": "gem 'minitest'",
            "shop_tasks/Rakefile": "Rake::TestTask.new { |t| t.pattern = 'test/**/*_test.rb' }",
            "shop_tasks/test/cart_tests.rb": f"class CartTest < Minitest::Test\n{CHECKING}\nend",
        }
    )
    assert flagged(report) == [("ruby-unloaded-test", "cart_tests.rb")]


@pytest.mark.parametrize(
    ("body", "may_run"),
    [
        (f"private\npublic if true\n{CHECKING}", True),
        (f"private\npublic unless ENV['SLOW']\n{CHECKING}", True),
        (f"private\nif ENV['SLOW'] then private else public end\n{CHECKING}", True),
        (f"private\nENV['SLOW'] or public\n{CHECKING}", True),
        (f"private\nENV['SLOW'] ? private : public\n{CHECKING}", True),
        (f"private if ENV['SLOW']\n{CHECKING}", True),
        (f"case ENV['SLOW'] when '1' then private end\n{CHECKING}", True),
        (f"private if false\n{CHECKING}", True),
        (f"{CHECKING}\nprivate :test_a if ENV['SLOW']", True),
        (f"private\n{CHECKING}\npublic(*private_instance_methods(false))", True),
        (f"if ENV['SLOW'] then private {CHECKING} else {CHECKING} end", True),
        (f"private\npublic if false\n{CHECKING}", False),
        (f"private if true\n{CHECKING}", False),
        (f"private\nwarn 'slow' if ENV['SLOW']\n{CHECKING}", False),
        (f"if ENV['SLOW'] then private else protected end\n{CHECKING}", False),
    ],
)
def test_visibility_under_a_condition(body, may_run):
    assert listed(scan_class(body)) == ["CartTest > test_a" if may_run else "CartTest > test_a (unreachable)"]
