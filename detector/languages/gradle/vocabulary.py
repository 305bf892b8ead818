"""The words of Gradle's DSL by which the reader drops what cannot bear on tests, so that linking stays cheap."""

from detector.languages.gradle.facts import ASSIGN, BLOCK, CALL, IF, LIST, MEMBER, NAME, OPERATOR, PAIR, STRING, Node
from detector.languages.gradle.task_types import OTHER_TYPES


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


CHOICES = words("useJUnit useJUnitPlatform useTestNG useJUnitJupiter useSpock useKotlinTest useTestFramework")
CREATORS = words("create register maybeCreate creating registering task")
# A call of one of these that is never reached may have changed which tests run.
WATCHED = CHOICES | CREATORS
# A statement with one of these is never dropped.
DECISIVE = CHOICES | {"Test", "JvmTestSuite"}
# A block with one of these is looked into even where the call that takes it is not understood.
_TELLING = (DECISIVE | CREATORS) | words(
    """
    apply dependencies extendsFrom srcDir srcDirs include includes excludes includeEngines includeTestsMatching
    enabled isEnabled setEnabled
    """
)
_INERT = words(
    """
    repositories publishing signing jar shadowJar javadoc javadocJar sourcesJar compileJava compileTestJava
    compileKotlin compileTestKotlin compileScala clean cleanTest check assemble artifacts manifest checkstyle spotbugs
    pmd spotless jacoco jacocoTestReport eclipse idea develocity gradleEnterprise buildCache println logger testLogging
    dependencyCheck dependencyUpdates consistentResolution toolchain reports outputs inputs systemProperty
    systemProperties environment jvmArgs maxHeapSize minHeapSize maxParallelForks forkEvery ignoreFailures afterSuite
    beforeSuite afterTest beforeTest onOutput doLast mustRunAfter shouldRunAfter finalizedBy includeTags excludeTags
    description sourceCompatibility targetCompatibility resolutionStrategy
    """
)


def is_telling(token: str) -> bool:
    return token in _TELLING or token.startswith(("testImpl", "testRuntime")) or "vintage" in token.lower()


def names_runner(token: str) -> bool:
    return token[:-1].endswith(("console.ConsoleLauncher", "runner.JUnitCore", "org.testng.TestNG"))


def is_inert(statement: Node) -> bool:
    """Whether it only configures something that has no say in which tests run."""
    if statement.kind == IF:
        return all(
            not branch.kind or (branch.kind == BLOCK and not branch.children) for branch in statement.children[1:]
        )
    node = statement
    while node.kind in (ASSIGN, MEMBER, OPERATOR, CALL):
        if node.kind == CALL:
            if _is_about_other_tasks(node):
                return True
            if not node.children[0].kind:
                return node.text in _INERT
        node = node.children[0]
    return node is not statement and node.kind == NAME and node.text in _INERT


def _is_about_other_tasks(call: Node) -> bool:
    owner, *arguments = call.children
    if call.text == "dependsOn":
        # Kotlin's source sets depend on each other by the same word.
        return all(found.kind == STRING or found.text.endswith("Jar") for found in arguments)
    if call.text == "task" and arguments and arguments[0].kind == CALL:
        pairs = (found.children for found in arguments[0].children if found.kind == PAIR)
        return all(_is_other_type(pair[1]) for pair in pairs if pair[0].text == "type")
    if owner.text == "tasks" and call.text in ("register", "create"):
        types = (found for at, found in enumerate(arguments) if at or found.kind in (PAIR, LIST))
        return all(found.kind == BLOCK or _is_other_type(found) for found in types)
    if owner.text == "tasks" and call.text == "withType":
        return all(found.kind == BLOCK or _leaves_out_test_tasks(found) for found in arguments)
    return False


def _is_other_type(node: Node) -> bool:
    return node.kind in (NAME, MEMBER) and node.text in OTHER_TYPES


def _leaves_out_test_tasks(node: Node) -> bool:
    return node.kind in (NAME, MEMBER) and node.text[:1].isupper() and "Test" not in node.text and node.text != "Task"
