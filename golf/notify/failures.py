class PermanentError(Exception):
    """A failure to deliver that trying again cannot mend. Its message is safe to log."""
