"""The site, for a WSGI server."""

import os

from django.core.wsgi import get_wsgi_application

os.environ["DJANGO_SETTINGS_MODULE"] = "webui.settings"
application = get_wsgi_application()
