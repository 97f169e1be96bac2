"""Builds and runs programs within limits. No module here knows a problem or a verdict."""
