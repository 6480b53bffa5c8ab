"""The site: read the request, call `play`, render a seat's view."""
