"""PHPUnit."""

import re

from detector.frameworks.php.base import PhpFramework

ATTRIBUTES = "PHPUnit\\Framework\\Attributes\\"
TEST_ATTRIBUTE = f"{ATTRIBUTES}Test"
TEST_ANNOTATION = "@test"
# From this major version on it reads attributes, and takes from a file only the class that is named like the file.
FIRST_WITH_ATTRIBUTES = 10
FIRST_WITH_STRICT_NAMES = 10
FIRST_WITHOUT_ANNOTATIONS = 12


def _notes(*names: str) -> frozenset[str]:
    return frozenset(name if name.startswith("@") else ATTRIBUTES + name for name in names)


PHPUNIT = PhpFramework(
    id="phpunit",
    label="PHPUnit",
    family="PHPUnit",
    colour=24,
    packages=("phpunit/phpunit", "symfony/phpunit-bridge", "pestphp/pest", "yoast/phpunit-polyfills"),
    namespaces=("PHPUnit\\", "PHPUnit_"),
    base_classes=frozenset({"PHPUnit\\Framework\\TestCase", "PHPUnit_Framework_TestCase"}),
    likely_bases=re.compile(r".*(?:Test_?Case\w*|TestBase)|Codeception\\Test\\Unit"),
    foreign_bases=re.compile(
        r"(?:Tester|atoum|mageekguy|PhpSpec|Drupal\\simpletest)\b.*|(?:Unit|Web|Drupal\w+)TestCase"
    ),
    self_running_bases=re.compile(r"(?:Codeception|Laravel\\Dusk)\\.*"),
    method_prefix="test",
    test_notes=frozenset({TEST_ANNOTATION, TEST_ATTRIBUTE}),
    lifecycle_notes=_notes("Before", "After", "BeforeClass", "AfterClass"),
    setup_notes=_notes("@before", "@beforeClass", "Before", "BeforeClass"),
    data_notes=_notes("@dataProvider", "@testWith", "DataProvider", "DataProviderExternal", "DataProviderClosure")
    | _notes("TestWith", "TestWithJson"),
    tag_notes=_notes("@group", "@ticket", "Group", "Ticket"),
    title_notes=_notes("@testdox", "TestDox"),
    setups=("setupbeforeclass", "setup"),
    skips=frozenset({"marktestskipped", "marktestincomplete"}),
)
