"""A student's own tables: where they stand, what each column means, and where each row belongs."""
