from django.urls import path

from webui.guide import views

urlpatterns = [
    path("games/", views.games, name="games"),
    path("games/<slug:game_id>/", views.rules, name="rules"),
    path("write-a-bot/", views.write_a_bot, name="write-a-bot"),
    path("kit/<name>", views.wheel, name="wheel"),
]
