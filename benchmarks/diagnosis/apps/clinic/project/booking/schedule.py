"""Which times a doctor has free."""

from .models import Appointment

SURGERY_TIMES = ["09:00", "10:00", "11:30", "14:30", "16:00", "18:00"]


def free_times(doctor, day):
    booked = Appointment.objects.filter(doctor=doctor, day=day, cancelled=False)
    taken = set(booked.values_list("time", flat=True))
    return [time for time in SURGERY_TIMES if time not in taken]


def upcoming(patient, today):
    visits = Appointment.objects.filter(patient=patient, day__gte=today, cancelled=False)
    return visits.select_related("doctor").order_by("day", "time")
