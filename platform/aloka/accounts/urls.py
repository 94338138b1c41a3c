"""Only those of django-allauth's pages that the site uses, under the names that it expects."""

from allauth.account import views as allauth
from django.contrib.auth.decorators import login_not_required
from django.urls import path, re_path

from aloka.accounts.views import api_tokens, invitations, own_account, sign_in

urlpatterns = [
    path("", own_account.account, name="account"),
    path("delete/", own_account.delete_account, name="delete-account"),
    path("tokens/", api_tokens.tokens, name="tokens"),
    path("tokens/<int:token_id>/revoke/", api_tokens.revoke_token, name="revoke-token"),
    path("invitations/", invitations.invitations, name="invitations"),
    path(
        "invitations/<int:invitation_id>/revoke/",
        invitations.revoke_invitation,
        name="revoke-invitation",
    ),
    path("join/<slug:code>/", invitations.invitation, name="invitation"),
    path("signup/", allauth.signup, name="account_signup"),
    path("login/", allauth.login, name="account_login"),
    path("with/<slug:slug>/", sign_in.sign_in, name="sign-in"),
    path("with/<slug:slug>/callback/", sign_in.callback, name="sign-in-callback"),
    path("with/<slug:slug>/connect/", sign_in.connect, name="connect-provider"),
    path("with/<slug:slug>/disconnect/", sign_in.disconnect, name="disconnect-provider"),
    path("choose-name/", sign_in.choose_name, name="socialaccount_signup"),
    path("logout/", allauth.logout, name="account_logout"),
    path("disabled/", login_not_required(allauth.account_inactive), name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", own_account.set_password, name="account_set_password"),
    path("password/reset/", own_account.reset_password, name="account_reset_password"),
    path("password/reset/sent/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/(?P<uidb36>[0-9a-z]{1,13})-(?P<key>[-0-9a-z]+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]
