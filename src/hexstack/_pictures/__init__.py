"""Pictures from plain values, for Jupyter and for the command alike."""
