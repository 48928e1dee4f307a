"""How much one visitor may ask for."""

from jidhr.errors import LimitError

MAX_BODY_BYTES = 4 * 2**20
MAX_RESULTS = 1_000
MAX_ITEMS = 10_000  # texts or words in one request
MAX_ANALYSED = 20_000  # characters
MAX_CLASSIFIED = 100_000  # characters pasted into the page

MAX_UPLOAD_BYTES = 20 * 2**20
MAX_UPLOAD_ROWS = 200_000
MAX_UPLOAD_SECONDS = 120
MAX_UPLOAD_MEMORY = 2**30
MAX_DOWNLOAD_BYTES = 200 * 2**20


def check_limit(amount: int, limit: int, unit: str) -> None:
    """Refuse an `amount` of something, such as characters, that is over its limit."""
    if amount > limit:
        raise LimitError(f"That is {amount:,} {unit}; the limit is {limit:,}.")
