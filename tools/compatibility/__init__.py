"""Checks today's code against release 1.0, through the command line and the documented API."""
