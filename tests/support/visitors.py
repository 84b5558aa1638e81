"""Somebody who fills in a running site's forms, with cookies and without a browser."""

import re
import urllib.error
import urllib.parse
import urllib.request

PASSWORD = "a long password"


class Visitor:
    def __init__(self):
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(*handlers)

    def open(self, url, body=None):
        """The status and the text of the page to which it leads."""
        try:
            response = self._opener.open(url, body, timeout=120)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    def submit(self, url, **fields):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.open(url)[1])[1]
        body = urllib.parse.urlencode(fields | {"csrfmiddlewaretoken": token})
        return self.open(url, body.encode())

    def sign_up(self, url, name):
        return self.submit(url, username=name, password1=PASSWORD, password2=PASSWORD)
