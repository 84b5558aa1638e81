from django.urls import include, path

from webui.api.root import api
from webui.pages.views import actions
from webui.status import failures
from webui.status.views import health, metrics, status

handler400 = failures.bad_request
handler403 = actions.forbidden
handler500 = failures.server_error

urlpatterns = [
    path("healthz", health),
    path("status/", status, name="status"),
    path("metrics", metrics, name="metrics"),
    path("api/v1/", api.urls),
    path("sign-in/provider/", include("webui.provider.urls")),
    path("play/", include("webui.play.urls")),
    path("", include("webui.guide.urls")),
    path("", include("webui.accounts.urls")),
    path("", include("webui.pages.urls")),
]
