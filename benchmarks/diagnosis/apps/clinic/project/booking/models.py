from django.conf import settings
from django.db import models


class Doctor(models.Model):
    slug = models.SlugField(unique=True)
    first_name = models.CharField(max_length=60)
    last_name = models.CharField(max_length=60)
    specialty = models.CharField(max_length=40)
    room = models.CharField(max_length=10)

    class Meta:
        ordering = ("last_name",)

    def __str__(self):
        return f"Dr {self.first_name} {self.last_name}"


class Patient(models.Model):
    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    phone = models.CharField(max_length=20)
    address = models.CharField(max_length=120, blank=True)
    sms_reminders = models.BooleanField(default=True)
    cover_percent = models.PositiveSmallIntegerField(default=0)


class Appointment(models.Model):
    patient = models.ForeignKey(Patient, on_delete=models.CASCADE)
    doctor = models.ForeignKey(Doctor, on_delete=models.CASCADE)
    day = models.DateField()
    time = models.CharField(max_length=5)
    reason = models.CharField(max_length=200)
    fee = models.PositiveIntegerField(help_text="In pence")
    cancelled = models.BooleanField(default=False)


class Invoice(models.Model):
    patient = models.ForeignKey(Patient, on_delete=models.CASCADE)
    number = models.CharField(max_length=12, unique=True)
    issued = models.DateField()
    amount = models.PositiveIntegerField(help_text="In pence")
    paid = models.BooleanField(default=False)
