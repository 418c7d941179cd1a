"""Parsing, outlines, the import graph, workers and the cache."""
