"""Python's collector, set for a process of the product's own. A caller's is left alone."""

import atexit
import gc


def collect_rarely(after_objects: int = 20_000) -> None:
    """A variant is thousands of small objects: by default, looking through them takes a third."""
    gc.set_threshold(after_objects, 10, 5)
    atexit.register(gc.freeze)  # a process that is ending need not look at all
