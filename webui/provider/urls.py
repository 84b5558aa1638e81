from django.urls import path

from webui.provider import views

urlpatterns = [
    path("", views.start, name="provider-start"),
    path("return/", views.come_back, name="provider-return"),
    path("link/", views.link, name="provider-link"),
]
