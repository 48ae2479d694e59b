"""An HTTP server with LibreTranslate's API."""
