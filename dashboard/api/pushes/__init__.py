"""What the server does with an archive that says which commit it holds."""

# Here, where `testcensus push` can read it without loading Django.
USUAL_DEFAULT_BRANCHES = ("main", "master", "trunk")
