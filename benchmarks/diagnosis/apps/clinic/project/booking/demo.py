"""Sample records for development and the browser tests."""

import os
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.http import JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from .models import Appointment, Doctor, Invoice, Patient

DOCTORS = [
    ("okafor", "Ada", "Okafor", "General practice", "G1"),
    ("lindqvist", "Nils", "Lindqvist", "Dermatology", "F2"),
    ("banerjee", "Priya", "Banerjee", "General practice", "G2"),
    ("moreau", "Colette", "Moreau", "Cardiology", "F4"),
]
VISITS = [
    ("okafor", 3, "10:00", "Blood pressure review", 6000),
    ("lindqvist", 9, "14:30", "Mole check", 9500),
]
INVOICES = [
    ("INV-1041", date(2024, 3, 14), 6000, True),
    ("INV-1187", date(2024, 9, 2), 9500, False),
    ("INV-1203", date(2024, 10, 21), 3250, False),
]


@csrf_exempt
@require_POST
@transaction.atomic
def reset(request):
    User.objects.all().delete()
    Doctor.objects.all().delete()
    doctors = {}
    for slug, first, last, specialty, room in DOCTORS:
        doctors[slug] = Doctor.objects.create(
            slug=slug, first_name=first, last_name=last, specialty=specialty, room=room
        )
    User.objects.create_user(
        "reception", password=os.environ.get("RECEPTION_PASSWORD") or None, is_staff=True
    )
    user = User.objects.create_user("maya", password="maya-demo", first_name="Maya", last_name="Hart")
    patient = Patient.objects.create(user=user, phone="07700 900123")
    for slug, ahead, time, reason, fee in VISITS:
        day = date.today() + timedelta(days=ahead)
        Appointment.objects.create(
            patient=patient, doctor=doctors[slug], day=day, time=time, reason=reason, fee=fee
        )
    for number, issued, amount, paid in INVOICES:
        Invoice.objects.create(patient=patient, number=number, issued=issued, amount=amount, paid=paid)
    return JsonResponse({"ok": True})
