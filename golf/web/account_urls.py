from django.urls import path

from golf.web import account, account_entry

urlpatterns = [
    path("sign-in/", account_entry.sign_in, name="sign-in"),
    path("sign-in/<str:token>/", account_entry.sign_in_link, name="sign-in-link"),
    path("sign-out/", account_entry.sign_out, name="sign-out"),
    path("language/", account_entry.set_language, name="set-language"),
    path("account/", account.account, name="account"),
]
