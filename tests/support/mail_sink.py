"""A real SMTP server on loopback that keeps what it is sent. Import `mail_sink` into a conftest or a test module."""

import email
import email.policy

import pytest
from aiosmtpd.controller import Controller

from tests.support.ports import free_port

HOST = "127.0.0.1"


class MailSink:
    """`messages` are `EmailMessage`s, oldest first. `stop()` and `start()` make an outage on one port."""

    def __init__(self):
        self.port = free_port()
        self.messages = []
        self.recipients = []  # of each message, as the envelope names them
        self.refusals = {}  # address -> the reply to RCPT, such as "550 No such user"
        self._controller = None

    def start(self):
        # Naming the server spares a look-up of this machine's name.
        self._controller = Controller(self, hostname=HOST, port=self.port, server_hostname="sink", ready_timeout=30)
        self._controller.start()

    def stop(self):
        if self._controller:
            self._controller.stop()
            self._controller = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def sent_to(self, address):
        return [message for message, to in zip(self.messages, self.recipients, strict=True) if address in to]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.recipients.append(list(envelope.rcpt_tos))
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def body_of(message, kind="plain"):
    """The decoded `plain` or `html` part."""
    return message.get_body((kind,)).get_content().replace("\r\n", "\n")


@pytest.fixture
def mail_sink(settings):
    """A running sink, to which Django sends its mail."""
    with MailSink() as sink:
        settings.SENDS_MAIL = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = HOST, sink.port
        settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = ""
        settings.EMAIL_USE_TLS = settings.EMAIL_USE_SSL = False
        yield sink
