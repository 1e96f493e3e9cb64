"""From a package name alone: scrape, derive arms from the docs' own examples, run and search."""
