"""The HTTP API: read the request, call `play`, present a seat's view."""
