"""Where documents come from. A new kind is named here."""

from collector.sources.folders import Folder, Ksef
from collector.sources.gmail import Gmail
from collector.sources.imap import Imap

AnySource = Imap | Gmail | Folder | Ksef
