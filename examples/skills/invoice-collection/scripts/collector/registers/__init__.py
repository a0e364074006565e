"""Where each invoice has its row. A new kind is named here."""

from collector.registers.sheets import Sheets
from collector.registers.workbook import Workbook

AnyRegister = Workbook | Sheets
