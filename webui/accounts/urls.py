from django.contrib.auth import views as auth
from django.urls import path

from webui.accounts import passwords, views

urlpatterns = [
    path("sign-up/", views.sign_up, name="sign-up"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("account/", views.account, name="account"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("account/password/", passwords.change_password, name="password"),
    path("account/email/", passwords.change_email, name="email"),
    path("forgotten-password/", passwords.ask_by_mail, name="forgotten-password"),
    path("reset-link/", passwords.make_link, name="reset-link"),
    path(
        "new-password/<uidb64>/<token>/", passwords.NewPasswordView.as_view(), name="new-password"
    ),
    path("organiser/<slug:token>/", views.become_organiser, name="become-organiser"),
]
