"""SVG pictures, drawn from plain lists and tuples. Both Jupyter and `hexstack show` use them."""
