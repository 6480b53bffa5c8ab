from django.urls import path

from golf.web import account, account_entry, habits, tokens

urlpatterns = [
    path("sign-in/", account_entry.sign_in, name="sign-in"),
    path("sign-in/<str:token>/", account_entry.sign_in_link, name="sign-in-link"),
    path("sign-out/", account_entry.sign_out, name="sign-out"),
    path("language/", account_entry.set_language, name="set-language"),
    path("account/", account.account, name="account"),
    path("account/address/", account.change_address, name="change-address"),
    path("new-address/<str:token>/", account.confirm_address, name="address-link"),
    path("account/sign-out/", account.sign_out_everywhere, name="sign-out-everywhere"),
    path("account/habits/", habits.habits, name="habits"),
    path("account/tokens/", tokens.manage, name="tokens"),
    path("account/data/", account.download, name="account-data"),
    path("account/erase/", account.erase, name="erase"),
]
