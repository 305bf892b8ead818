"""What admins say about a repository, on top of what detection found."""

import re
from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import models, transaction

from dashboard.curation.patterns import check_glob
from dashboard.repositories.models import Repository
from dashboard.scans.models import TestInfo
from detector.frameworks.registry import FRAMEWORKS
from detector.options import tidy_folder, tidy_type_name


def framework_choices() -> list[tuple[str, str]]:
    """A callable, so that a new framework needs no migration."""
    return [(framework.id, framework.label) for framework in FRAMEWORKS.values()]


class Override(models.Model):
    class Role(models.TextChoices):
        TEST = "test"
        SUPPORT = "support"
        PRODUCTION = "production"

    repository = models.ForeignKey(Repository, models.CASCADE, related_name="overrides", db_index=False)
    pattern = models.TextField(
        "file or glob",
        help_text="A file's path from the repository's root, or a glob as in .gitignore: legacy/, **/*IT.java.",
    )
    # Settled on saving, so that a path such as pages/[id].ts never turns into a glob.
    is_exact = models.BooleanField(default=False, editable=False)
    role = models.CharField(
        max_length=12, choices=Role, blank=True, help_text="With another role than test, a file's tests do not count."
    )
    framework = models.CharField(
        max_length=20, choices=framework_choices, blank=True, help_text="Applies to the file and to its tests."
    )
    excluded = models.BooleanField("exclude", default=False, help_text="Leave the file out of every count.")
    reason = models.TextField(help_text="Shown on the File page to everyone who can see the repository.")
    author = models.ForeignKey(User, models.SET_NULL, null=True, editable=False, related_name="+")
    date = models.DateTimeField(auto_now=True, db_index=True)

    # While it is being saved: the row as it stood before.
    replaced: "Override | None" = None

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["repository", "pattern"],
                name="one_override_per_pattern",
                violation_error_message="This repository already has an override for that. Edit it instead.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.pattern}: {self.effect}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.is_exact = self.names_a_file(self.pattern)
        if not self.is_exact:
            check_glob(self.pattern)  # One that does not compile would fail every later scan.
        with transaction.atomic():  # Together with the receiver that applies it.
            super().save(*args, **kwargs)

    def clean(self) -> None:
        errors: dict[str, ValidationError | str] = {}
        if self.excluded and (self.role or self.framework):
            errors["excluded"] = "An excluded file has no role or framework. Clear them, or untick this."
        if not (self.excluded or self.role or self.framework):
            errors["role"] = "Choose a role or a framework, or tick Exclude."
        if self.pattern and self.repository_id:
            try:
                self.pattern = self.tidy_pattern()
            except ValidationError as error:
                errors["pattern"] = error
        if errors:
            raise ValidationError(errors)

    @property
    def effect(self) -> str:
        """In a few words, such as "support, JUnit 5"."""
        if self.excluded:
            return "excluded"
        return ", ".join(filter(None, [self.role, self.get_framework_display()]))

    def get_additional_data(self) -> dict[str, str]:
        """Kept in the audit log, which outlives the repository."""
        return {"repository": self.repository.name}

    def tidy_pattern(self) -> str:
        """A known file's path, however it was typed, or else a valid glob."""
        stripped = self.pattern.strip()
        for path in (self.pattern, stripped, re.sub(r"^\.?/", "", stripped.replace("\\", "/"))):
            if self.names_a_file(path):
                return path
        if not stripped:
            raise ValidationError("Give a file's path or a glob.")
        glob = re.sub(r"^\./", "/", stripped)
        check_glob(glob)
        return glob

    def names_a_file(self, path: str) -> bool:
        # The second look keeps an override exact while its file is gone from every scan.
        return (
            TestInfo.objects.filter(repository=self.repository_id, path=path).exists()
            or Override.objects.filter(repository=self.repository_id, pattern=path, is_exact=True).exists()
        )


class Convention(models.Model):
    class Kind(models.TextChoices):
        FOLDER = "folder", "Test folder"
        ANNOTATION = "annotation", "Test annotation"
        BASE_CLASS = "base_class", "Test base class"

    repository = models.ForeignKey(Repository, models.CASCADE, related_name="conventions", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    name = models.CharField(
        max_length=300,
        help_text="A folder's name (it) or its path from the root (qa/smoke); "
        "an annotation's or a class's simple or qualified name (com.shop.SlowTest).",
    )
    framework = models.CharField(
        max_length=20,
        choices=framework_choices,
        blank=True,
        help_text="The framework that runs such tests. Leave it empty for a folder.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["repository", "kind", "name"],
                name="one_convention_per_name",
                violation_error_message="This repository already has that convention.",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.name}"

    def clean(self) -> None:
        if not (self.kind and self.name):
            return
        if self.kind == self.Kind.FOLDER:
            self._clean_folder()
        else:
            self._clean_type()

    def get_additional_data(self) -> dict[str, str]:
        return {"repository": self.repository.name}

    def _tidy_name(self, tidy: Callable[[str], str]) -> None:
        try:
            self.name = tidy(self.name)
        except ValueError as error:
            raise ValidationError({"name": str(error)}) from None

    def _clean_folder(self) -> None:
        self._tidy_name(tidy_folder)
        if self.framework:
            raise ValidationError({"framework": "A folder has no framework. To set one, add an override for it."})

    def _clean_type(self) -> None:
        if self.kind == self.Kind.ANNOTATION:
            self.name = self.name.removeprefix("@")
        self._tidy_name(tidy_type_name)
        if not self.framework:
            raise ValidationError({"framework": "Choose the framework that runs these tests."})


class Lookalike(TestInfo):
    """A file of the review list. The admin shows one list per model, hence the proxy."""

    class Meta:
        proxy = True
        verbose_name = "lookalike"


class SearchText(models.Model):
    """All that the admin's searches look at in one file, a line each. See `dashboard.curation.search`."""

    file = models.OneToOneField(TestInfo, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField()

    def __str__(self) -> str:
        return self.text.partition("\n")[0]
