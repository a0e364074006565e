"""Client for the insurer's membership service."""

import json
from http.client import HTTPConnection
from urllib.parse import quote

from django.conf import settings


class InsurerError(Exception):
    pass


def cover_percent(member_number):
    """The share of a consultation that the policy pays, or None for an unknown member."""
    connection = HTTPConnection(settings.INSURER_HOST, settings.INSURER_PORT, timeout=3)
    try:
        connection.request("GET", f"/members/{quote(member_number)}")
        response = connection.getresponse()
        if response.status == 404:
            return None
        return json.load(response)["cover"]
    except OSError as error:
        raise InsurerError(str(error)) from error
    finally:
        connection.close()
