"""Simulated students, for measuring the marking.

They work exercises with arithmetic of their own, so that they share no assumption with the marker.
Only `trials` imports the product.
"""
