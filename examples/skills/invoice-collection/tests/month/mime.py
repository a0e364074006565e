"""Messages as .eml files. The older email classes are used because they can imitate older senders."""

from email import encoders, policy
from email.header import Header
from email.message import Message
from email.mime.base import MIMEBase
from email.mime.message import MIMEMessage
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from email.utils import format_datetime, formataddr
from html import escape

from .firms import STAFF
from .ids import digits
from .model import Attachment, Mail


def _token(mail: Mail) -> str:
    return digits(f"{mail.sent}{mail.subject}", 18)


def _message_id(mail: Mail) -> str:
    return f"<{_token(mail)}@{mail.sender[1].split('@')[1]}>"


def _part(attachment: Attachment, old_style: bool) -> Message:
    part = MIMEBase(*attachment.mime.split("/"))
    part.set_payload(attachment.data)
    encoders.encode_base64(part)
    name = attachment.name
    if old_style and not name.isascii():  # against the standard, and common
        name = Header(name, "utf-8").encode(maxlinelen=500)
    if old_style:
        part.set_param("name", name)
    part.add_header("Content-Disposition", "inline" if attachment.inline else "attachment", filename=name)
    if attachment.inline:
        part["Content-ID"] = f"<{name}>"
    return part


def _text(mail: Mail, old_style: bool) -> Message:
    latin = old_style and all(c.encode("iso-8859-2", "ignore") for c in mail.body)
    charset = "iso-8859-2" if latin else "utf-8"
    text = MIMEText(mail.body, "plain", charset)
    if not mail.html:
        return text
    logos = [a for a in mail.attachments if a.inline]
    page = "".join(f"<p>{escape(line)}</p>\n" for line in mail.body.splitlines() if line)
    page += "".join(f'<img src="cid:{logo.name}" alt="">' for logo in logos)
    html = MIMEText(f"<html><body>\n{page}</body></html>", "html", charset)
    if logos:
        html = MIMEMultipart("related", f"=_r{_token(mail)}", [html, *(_part(a, old_style) for a in logos)])
    return html if mail.bulk else MIMEMultipart("alternative", f"=_a{_token(mail)}", [text, html])


def _message(mail: Mail) -> Message:
    old_style = len(mail.sender[1]) % 2 == 0  # a sender keeps to one mail program
    message = _text(mail, old_style)
    parts = [_part(a, old_style) for a in mail.attachments if not a.inline]
    if mail.enclosed:
        parts.append(MIMEMessage(_message(mail.enclosed)))
        parts[-1].add_header("Content-Disposition", "attachment", filename="wiadomosc.eml")
    if parts:
        message = MIMEMultipart("mixed", f"=_m{_token(mail)}", [message, *parts])
    message["From"] = formataddr(mail.sender)
    message["To"] = mail.to[0]
    if mail.to[1:]:
        message["Cc"] = ", ".join(mail.to[1:])
    message["Subject"] = mail.subject if mail.subject.isascii() else Header(mail.subject, "utf-8")
    message["Date"] = format_datetime(mail.sent)
    message["Message-ID"] = _message_id(mail)
    if mail.answers:
        message["In-Reply-To"] = _message_id(mail.answers)
    if mail.bulk:
        message["List-Unsubscribe"] = f"<mailto:stop@{mail.sender[1].split('@')[1]}>"
    return message


def mailboxes(mails: list[Mail]) -> dict[str, bytes]:
    wire = policy.compat32.clone(linesep="\r\n")
    files = {}
    for box in STAFF:
        held = sorted((mail for mail in mails if box in mail.boxes), key=lambda mail: mail.sent)
        for n, mail in enumerate(held, 1):
            files[f"mail/{box}/{n:03}.eml"] = _message(mail).as_bytes(policy=wire)
    return files
