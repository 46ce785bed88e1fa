"""The pages under /lti/."""
