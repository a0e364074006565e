import re

from django import forms
from django.contrib.auth.forms import AuthenticationForm

from .models import Patient


class SignInForm(AuthenticationForm):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, label_suffix="", **kwargs)
        self.error_messages = {**self.error_messages, "invalid_login": "Wrong username or password."}


class BookingForm(forms.Form):
    use_required_attribute = False

    day = forms.DateField(widget=forms.HiddenInput)
    time = forms.CharField(widget=forms.HiddenInput)
    kind = forms.ChoiceField(
        label="Visit type", choices=[("clinic", "At the clinic"), ("video", "Video call")]
    )
    reason = forms.CharField(
        label="Reason for visit",
        max_length=200,
        error_messages={"required": "Tell us why you are coming in."},
    )
    interpreter = forms.BooleanField(label="I need an interpreter", required=False)


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Patient
        fields = ("phone", "address", "sms_reminders")

    phone = forms.CharField(label="Phone number", max_length=20)
    sms_reminders = forms.BooleanField(label="Text me the day before a visit", required=False)

    def clean_phone(self):
        phone = self.cleaned_data["phone"]
        if not re.fullmatch(r"0\d{10}", phone.replace(" ", "")):
            raise forms.ValidationError("Enter a UK phone number.")
        return phone
