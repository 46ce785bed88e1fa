"""From typed text and files to answers. Knows the form, and never the key."""
