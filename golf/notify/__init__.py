"""Who is told what: the outbox, and the messages that leave it."""
