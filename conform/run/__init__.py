"""Runs suites: installs targets, checks docs, observes, judges and records."""
