"""Fuzzers for what reads other people's bytes. The tests run the same targets under Hypothesis."""
