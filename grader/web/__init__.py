"""The service: a thin Django layer over the library. Nothing else imports Django."""
