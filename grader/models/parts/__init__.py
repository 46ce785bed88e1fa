"""What several models share. No model imports another; each imports from here."""
