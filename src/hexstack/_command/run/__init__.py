"""Builds and runs programs within limits. It knows no problem and no verdict."""
