from booking import demo, views
from booking.forms import SignInForm
from django.conf import settings
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

sign_in = LoginView.as_view(template_name="sign_in.html", authentication_form=SignInForm)

urlpatterns = [
    path("", views.doctors, name="doctors"),
    path("health/", views.health),
    path("account/sign-in/", sign_in, name="sign-in"),
    path("account/sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/settings/", views.account_settings, name="settings"),
    path("account/insurance/", views.check_insurance, name="insurance"),
    path("doctors/<slug:slug>/", views.doctor, name="doctor"),
    path("doctors/<slug:slug>/slots/", views.slots, name="slots"),
    path("doctors/<slug:slug>/book/", views.book, name="book"),
    path("doctors/<slug:slug>/quote/", views.fee_quote, name="quote"),
    path("appointments/", views.appointments, name="appointments"),
    path("appointments/<int:pk>/cancel/", views.cancel, name="cancel"),
    path("appointments/<int:pk>/calendar/", views.calendar_file, name="calendar"),
    path("invoices/", views.invoices, name="invoices"),
    path("invoices/<str:number>/", views.invoice, name="invoice"),
    path("reception/", views.reception, name="reception"),
]

if settings.DEBUG:
    urlpatterns.append(path("demo/reset/", demo.reset))
