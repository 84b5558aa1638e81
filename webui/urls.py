from django.urls import include, path

from webui.api.root import api
from webui.pages.views.home import health
from webui.status.views import metrics, status

urlpatterns = [
    path("healthz", health),
    path("status/", status, name="status"),
    path("metrics", metrics, name="metrics"),
    path("api/v1/", api.urls),
    path("play/", include("webui.play.urls")),
    path("", include("webui.guide.urls")),
    path("", include("webui.accounts.urls")),
    path("", include("webui.pages.urls")),
]
