"""What became of each test between two reports."""

from detector.compare.changes import KINDS, LOSSES, Change, Kind, changes_of, compare, compare_files, kinds_of
from detector.compare.ledger import Bystander
from detector.compare.matching import Matching, match
from detector.compare.sentence import Phrase, phrases, sentence

__all__ = [
    "KINDS",
    "LOSSES",
    "Bystander",
    "Change",
    "Kind",
    "Matching",
    "Phrase",
    "changes_of",
    "compare",
    "compare_files",
    "kinds_of",
    "match",
    "phrases",
    "sentence",
]
