from datetime import date, timedelta

from django.contrib import messages
from django.contrib.auth.decorators import login_required, user_passes_test
from django.db.models import Q
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from . import fees, insurer, schedule
from .forms import BookingForm, SettingsForm
from .models import Appointment, Doctor, Invoice


def health(request):
    return JsonResponse({"status": "ok"})


def doctors(request):
    found = Doctor.objects.all()
    if words := request.GET.get("q", "").strip():
        found = found.filter(Q(first_name__icontains=words) | Q(last_name__icontains=words))
    if specialty := request.GET.get("specialty"):
        found = found.filter(specialty=specialty)
    specialties = sorted(set(Doctor.objects.values_list("specialty", flat=True)))
    template = "partials/doctor_list.html" if "HX-Request" in request.headers else "doctors.html"
    return render(request, template, {"doctors": found, "specialties": specialties})


def doctor(request, slug):
    return render(request, "doctor.html", {"doctor": get_object_or_404(Doctor, slug=slug)})


def slots(request, slug):
    doctor = get_object_or_404(Doctor, slug=slug)
    day = date.fromisoformat(request.GET["day"])
    context = {"doctor": doctor, "day": day}
    if day <= date.today():
        context["problem"] = "That date has passed. Choose a day from tomorrow onwards."
    elif day > date.today() + timedelta(days=90):
        context["problem"] = "The diary opens 90 days ahead."
    else:
        context["times"] = schedule.free_times(doctor, day)
    return render(request, "partials/slots.html", context)


def quote_for(request, doctor, data):
    cover = request.user.patient.cover_percent
    return fees.quote(doctor, data.get("kind"), data["time"], bool(data.get("interpreter")), cover)


@login_required
def fee_quote(request, slug):
    doctor = get_object_or_404(Doctor, slug=slug)
    return render(request, "partials/quote.html", {"quote": quote_for(request, doctor, request.GET)})


@login_required
def book(request, slug):
    doctor = get_object_or_404(Doctor, slug=slug)
    form = BookingForm(request.POST or None, initial=request.GET.dict(), label_suffix="")
    if form.is_valid():
        data = form.cleaned_data
        Appointment.objects.create(
            patient=request.user.patient,
            doctor=doctor,
            day=data["day"],
            time=data["time"],
            reason=data["reason"],
            fee=quote_for(request, doctor, data).total,
        )
        messages.success(request, f"You are booked with {doctor} at {data['time']}.")
        return redirect("appointments")
    quote = quote_for(request, doctor, request.POST or request.GET)
    return render(request, "book.html", {"doctor": doctor, "form": form, "quote": quote})


@login_required
def appointments(request):
    if request.user.is_staff:
        return redirect("reception")
    visits = schedule.upcoming(request.user.patient, date.today())
    return render(request, "appointments.html", {"visits": visits})


@login_required
@require_POST
def cancel(request, pk):
    visit = get_object_or_404(Appointment, pk=pk, patient__user=request.user)
    visit.cancelled = True
    visit.save()
    remaining = schedule.upcoming(request.user.patient, date.today())
    notice = "Your appointment has been cancelled."
    return render(request, "partials/visits.html", {"visits": remaining, "notice": notice})


@login_required
def calendar_file(request, pk):
    visit = get_object_or_404(Appointment, pk=pk, patient__user=request.user)
    response = render(request, "visit.ics", {"visit": visit}, content_type="text/calendar")
    response["Content-Disposition"] = 'attachment; filename="appointment.ics"'
    return response


@login_required
def account_settings(request):
    form = SettingsForm(request.POST or None, instance=request.user.patient, label_suffix="")
    if form.is_valid():
        form.save()
        messages.success(request, "Your details have been saved.")
        return redirect("settings")
    return render(request, "settings.html", {"form": form})


@login_required
@require_POST
def check_insurance(request):
    try:
        cover = insurer.cover_percent(request.POST["member"])
    except insurer.InsurerError as error:
        return HttpResponse(f"Bad Gateway: {error}", status=502, content_type="text/plain")
    if cover is not None:
        request.user.patient.cover_percent = cover
        request.user.patient.save()
    return render(request, "partials/cover.html", {"cover": cover})


@login_required
def invoices(request):
    rows = Invoice.objects.filter(patient__user=request.user).order_by("-issued")
    balance = sum(row.amount for row in rows if not row.paid)
    return render(request, "invoices.html", {"invoices": rows, "balance": balance})


@login_required
def invoice(request, number):
    found = get_object_or_404(Invoice, number=number, patient__user=request.user)
    return render(request, "invoice.html", {"invoice": found})


@user_passes_test(lambda user: user.is_staff)
def reception(request):
    diary = Appointment.objects.filter(cancelled=False).order_by("day", "time")
    return render(request, "reception.html", {"diary": diary})
