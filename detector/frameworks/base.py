"""What every framework definition states about itself."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Framework:
    id: str
    label: str
    family: str
    # The number of its chart colour, which no other framework has.
    colour: int
    # Whether it can focus a whole group without a finding that says where.
    focuses_groups_unmarked: bool = False
