from django import template
from django.utils.dateformat import format as format_date

register = template.Library()


@register.filter
def money(pence):
    return f"£{pence / 100:,.2f}"


@register.filter
def day(value):
    return format_date(value, "d/m/Y")
