"""Opens what an entry names as coming next, so that a chain of procedures is one flow."""

from typing import TYPE_CHECKING

from screens.app import routes
from tracker.campaigns.campaign import Entry
from tracker.forms.procedure_form import Lead
from tracker.rules.general import procedures
from tracker.views import guide

if TYPE_CHECKING:
    from screens.app.main import TrackerApp


def open_next(app: "TrackerApp", entry: Entry, lead: Lead | None = None) -> None:
    """The entry's own follow-ups come first, then those that waited behind its form's lead."""
    table = routes.open_play(app).campaign.view
    known = procedures(table)
    waiting = lead.waiting if lead else []
    coming = [item for item in guide.coming(table, entry, waiting) if item.procedure in known]
    if not coming:
        return
    first, *rest = coming
    screen = routes.form(app, known[first.procedure], first.inputs)
    screen.follow(Lead(entry.text, first.text, [item.key for item in rest]))
