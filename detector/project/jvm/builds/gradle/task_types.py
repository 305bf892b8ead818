"""What a task's type says of whether it runs tests."""

from detector.languages.gradle.task_types import OTHER_TYPES, TEST_TYPES
from detector.project.jvm.builds.gradle.dispatch import Instance
from detector.project.jvm.builds.gradle.interpreter import Interpreter
from detector.project.jvm.builds.gradle.values import MISSING, Call, TypeName
from detector.project.walks import reachable

_UNKNOWN_TYPE = TypeName("")


def type_given_to(creation: Call) -> object:
    """MISSING for a task without one. Groovy gives it by name or second, and Kotlin's `<Type>` comes last."""
    options = creation.first if isinstance(creation.first, dict) else creation.named
    given = creation.values if "name" in creation.named else creation.values[1:]
    written = (value for value in given if isinstance(value, TypeName | Instance))
    return options.get("type", next(written, given[0] if given else MISSING))


def extends_test(task_type: object, interpreter: Interpreter) -> bool:
    return not TEST_TYPES.isdisjoint(_outside_ancestors(task_type, interpreter))


def may_run_tests(task_type: object, interpreter: Interpreter) -> bool:
    """False only for a type that is known to do something else, or a class of the build that extends just such."""
    # It can start a runner without extending `Test`.
    if isinstance(task_type, Instance) and "Test" in task_type.name and "Report" not in task_type.name:
        return True
    ancestors = _outside_ancestors(task_type, interpreter)
    return not (ancestors and ancestors <= OTHER_TYPES)


def _outside_ancestors(task_type: object, interpreter: Interpreter) -> set[str]:
    """The names at which its ancestry leaves the build's own classes."""

    def parents_of(child: TypeName | Instance) -> list[TypeName | Instance]:
        if isinstance(child, TypeName):
            return []
        return [_as_type(interpreter.run_script((name,), child.scope)) for name in child.supertypes]

    return {found.name for found in reachable([_as_type(task_type)], parents_of) if isinstance(found, TypeName)}


def _as_type(value: object) -> TypeName | Instance:
    return value if isinstance(value, TypeName | Instance) else _UNKNOWN_TYPE
