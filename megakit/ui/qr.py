"""QR codes, drawn locally."""

from functools import lru_cache

from megakit.ui.nodes import Node, h


@lru_cache(maxsize=16)
def qr_code(url: str, description: str) -> Node:
    import segno  # only a hall with phones needs it

    image = segno.make(url, micro=False).svg_data_uri(border=2, light="#fff", omitsize=True)
    return h("img.qr", src=image, alt=description)
