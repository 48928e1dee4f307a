"""How much one visitor may ask for."""

from jidhr.errors import LimitError

MAX_BODY_BYTES = 4 * 2**20
MAX_RESULTS = 1_000
MAX_ITEMS = 10_000  # texts or words in one request
MAX_ANALYSED = 20_000  # characters
MAX_TAGGED = 200_000  # characters in one request to the API
MAX_CLASSIFIED = 100_000  # characters pasted into the page
MAX_SHARED = 600  # characters of a text in an address, which then stays under 4 KB
MAX_DOWNLOADED = 10_000  # results
MAX_DOWNLOADED_TEXT = 50_000_000  # characters

# A table to label
MAX_UPLOAD_BYTES = 20 * 2**20
MAX_UPLOAD_ROWS = 200_000
MAX_UPLOAD_SECONDS = 120
MAX_UPLOAD_MEMORY = 2**30
MAX_DOWNLOAD_BYTES = 200 * 2**20

# The workspace
MAX_COLLECTION_BYTES = 200 * 2**20
MAX_COLLECTION_FILES = 10_000
MAX_COLLECTION_ROWS = 500_000
MAX_COLLECTION_MEMORY = 6 * 2**30
MAX_SAVED = 200  # collections, and as many models


def check_limit(amount: int, limit: int, unit: str) -> None:
    """Refuse an `amount` of something, such as characters, that is over its limit."""
    if amount > limit:
        message = f"That is {amount:,} {unit}; the limit is {limit:,}."
        raise LimitError(message, code="many_" + unit.replace(" ", "_"), amount=amount, limit=limit)
