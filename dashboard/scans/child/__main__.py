"""`python -m dashboard.scans.child FOLDER`: reads the folder's request and appends to its messages."""

import sys
from pathlib import Path

from dashboard.scans.child.confinement import die_with_any_parser, serve
from dashboard.scans.child.messages import Request
from dashboard.scans.child.results import produce_results


def main(folder: Path) -> None:
    die_with_any_parser()
    serve(folder, Request, produce_results)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
