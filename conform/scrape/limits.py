"""What the scraper refuses. Each limit is well above real documentation."""

from conform.errors import ConformError

PAGE_BYTES = 32 << 20
PAGES = 20_000
DEPTH = 100  # blocks within blocks, and values within a component's attribute
HTML_DEPTH = 250  # elements within elements


def too_deep(line: int | None, limit: int = DEPTH) -> ConformError:
    return ConformError(f"is nested more than {limit} levels deep", "Flatten the page.", line=line)
