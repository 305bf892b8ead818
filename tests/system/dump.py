"""An installation's data as it lies on disk, for the upgrade test.

`python -m tests.system.dump NAME [CHECKOUT]` makes one with the code in CHECKOUT, by default this one.
"""

import json
import lzma
import sys
import tempfile
from base64 import b64decode, b64encode
from pathlib import Path
from urllib.parse import urlsplit

from tests.system import lived_in
from tests.system.installation import ROOT

DUMPS = Path(__file__).with_name("dumps")


def make(name, checkout=ROOT):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with (
            lived_in.private_git(folder / "git") as git_url,
            lived_in.small_installation(folder, PYTHONPATH=Path(checkout).resolve()) as installation,
        ):
            code = lived_in.shell(installation, "import dashboard; print(dashboard.__path__[0])")
            assert Path(code) == Path(checkout, "dashboard").resolve(), f"The server would run {code}."
            installation.serve()
            dump = lived_in.fill(installation, git_url)
        with lived_in.sqlite_of(installation) as database:
            dump["sql"] = as_sql(database)
        data = folder / "data"
        files = [*data.glob("*-key"), *filter(Path.is_file, data.glob("uploads/**/*"))]
        dump["files"] = {str(file.relative_to(data)): b64encode(file.read_bytes()).decode() for file in files}
    (DUMPS / f"{name}.json.xz").write_bytes(lzma.compress(json.dumps(dump, indent=1).encode()))


def as_sql(database):
    """A virtual table's rows are left out: the tables behind it hold them, and it cannot take them while it is made."""
    virtual = database.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE%'").fetchall()
    repeats = tuple(f'INSERT INTO "{name}" ' for (name,) in virtual)
    return "\n".join(line for line in database.iterdump() if not line.startswith(repeats))


def unpack(path, installation, git_url):
    """Returns what `lived_in.fill` noted. `git_url` takes the place of the dump's, whose port is no longer ours."""
    text = lzma.decompress(path.read_bytes()).decode()
    dump = json.loads(text.replace(urlsplit(json.loads(text)["git_url"]).netloc, urlsplit(git_url).netloc))
    for name, content in dump.pop("files").items():
        file = installation.folder / "data" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b64decode(content))
    with lived_in.sqlite_of(installation) as database:
        database.executescript(dump.pop("sql"))
    return dump


if __name__ == "__main__":
    make(*sys.argv[1:])
