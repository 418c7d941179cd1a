"""One module for each page in docs/reference. Its `page(host)` yields the blocks of Markdown."""
