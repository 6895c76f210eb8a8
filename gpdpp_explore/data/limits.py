"""How large a table may be."""

MOST_BYTES = 25 * 2**20
MOST_UNPACKED_BYTES = 250_000_000
MOST_ROWS = 1_000_000
MOST_CELLS = 30_000_000


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"The file has {size / 2**20:,.1f} MB, past the limit of 25 MB. Keep only the part that you need."
        )
