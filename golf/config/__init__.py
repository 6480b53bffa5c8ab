"""How the service is set up and started."""
