from django.urls import path

from webui.play import views

urlpatterns = [
    path("", views.lobby, name="play"),
    path("<slug:token>/", views.sitting, name="sitting"),
    path("<slug:token>/move/", views.move, name="sitting-move"),
]
