"""Wraps a drawing in an SVG document, which has no script and loads no other file.

Text is not escaped here, so callers must never pass text that came from a user.
"""

from collections.abc import Iterator

INK = "#1c2330"


def document(box: tuple[float, float, float, float], title: str, body: Iterator[str]) -> str:
    left, top, width, height = box
    scale = min(1, 2400 / width)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" '
        f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img" fill="{INK}" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle">\n'
        f"<title>{title}</title>\n"
        f'<rect class="paper" x="{left}" y="{top}" width="{width}" height="{height}" '
        'fill="#fff"/>\n' + "\n".join(body) + "\n</svg>\n"
    )
