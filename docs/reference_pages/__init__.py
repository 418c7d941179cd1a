"""One module for each generated page. Its `page(host)` yields the blocks of Markdown."""
