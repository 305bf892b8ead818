"""What the drill needs of Redis and PostgreSQL, beyond what tests do."""

import redis

from tests.support import services

# A worker asks every second.
IDLE_SECONDS = 5


class Redis(services.Redis):
    def flush(self) -> int:
        """Returns how many messages were lost."""
        with redis.Redis.from_url(self.url) as client:
            waiting = sum(client.llen(queue) for queue in client.scan_iter(_type="list"))
            client.flushall()
        return waiting

    def listeners(self) -> int:
        """The connections that are asking for messages."""
        with redis.Redis.from_url(self.url) as client:
            return sum(each["cmd"] == "brpop" and int(each["idle"]) < IDLE_SECONDS for each in client.client_list())


class Postgres(services.Postgres):
    # Its shared memory stays out of /dev/shm, where the drill looks for what TestCensus leaves.
    parameters = ("dynamic_shared_memory_type=sysv", "max_wal_size=128MB")
