"""The geometry of pictures: SVG coordinates, or characters. The templates draw them."""
