"""A trigram index for the admin's searches of all stored files and tests.

It only narrows down where the database looks, so a search finds the same rows with it and without it.
"""

# On SQLite. A migration makes it, with triggers that keep it in step with SearchText.
TRIGRAM_TABLE = "curation_searchtext_trigrams"
