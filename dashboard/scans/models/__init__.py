from dashboard.scans.models.blame import Blame
from dashboard.scans.models.derived import Derived
from dashboard.scans.models.dismissal import IN_CONFIG, ConfigDismissal, Dismissal
from dashboard.scans.models.inventory import Finding, ScanFile, Signal, SourceText, Test, TestInfo
from dashboard.scans.models.scan import Scan
from dashboard.scans.models.summary import Module, SkippedFile, Tally

__all__ = [
    "IN_CONFIG",
    "Blame",
    "ConfigDismissal",
    "Derived",
    "Dismissal",
    "Finding",
    "Module",
    "Scan",
    "ScanFile",
    "Signal",
    "SkippedFile",
    "SourceText",
    "Tally",
    "Test",
    "TestInfo",
]
