from contextlib import suppress

from golf.config.celery import TIMERS, create_app


def test_a_worker_that_holds_a_timer_can_drop_its_connection_to_a_dead_redis(
    redis_server, settings
):
    settings.GOLF_BROKER_URL = redis_server.url
    app, held = create_app(), []
    connection = app.connection_for_read()
    app.send_task("golf.wake", ("game", 1), countdown=60, connection=connection)
    queue = app.amqp.queues[TIMERS]
    connection.Consumer([queue], connection.default_channel, on_message=held.append).consume()
    gossip = connection.channel()  # on which workers listen to one another
    connection.Consumer([app.events.Receiver(gossip).queue], gossip, no_ack=True).consume()
    while not held:
        connection.drain_events(timeout=20)
    with suppress(TimeoutError):  # which leaves it waiting for the next task
        while True:
            connection.drain_events(timeout=0.1)
    redis_server.kill()
    # As Celery's consumer does before it reconnects. An error here ends the worker.
    connection.collect()
    connection.close()
    assert [message.acknowledged for message in held] == [False]
    assert not connection.connected
