"""All that only the `hexstack` command needs. The library imports none of it."""
