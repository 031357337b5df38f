"""A campaign as a file to take away: a report, a spreadsheet, or the campaign itself."""

from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.campaigns.collection import Campaigns
from tracker.errors import Refusal


def export(
    campaigns: Campaigns, campaign: Campaign, file: str, replace: bool = False, tracks: bool = False
) -> str:
    """Write the kind of file that the name ends in, and return a message for the user.

    Raises `FileExists` if there is a file of that name, unless `replace` is set. With `tracks`, a
    spreadsheet holds every track by turn in place of the log.
    """
    ending = file.strip().rpartition(".")[2].lower()
    if tracks and ending != "csv":
        raise Refusal(
            f"Tracks by turn are a spreadsheet, so {words.quoted(file)} must end in .csv."
        )
    if ending == "json":
        if campaign.viewer.seat:
            raise Refusal("A .json export is the whole campaign. For one seat, use .html or .csv.")
        path = campaigns.export(campaign, file, replace=replace)
        if campaign.has_secrets():
            return f"Wrote {path}. It holds every player's secrets."
        return f"Wrote {path}"
    if ending == "csv":
        from screens.export.spreadsheet import as_csv, tracks_as_csv

        content = tracks_as_csv(campaign) if tracks else as_csv(campaign)
        return f"Wrote {campaigns.export(campaign, file, content, replace)}"
    if ending in ("html", "htm"):
        from screens.export.report import as_html

        return f"Wrote {campaigns.export(campaign, file, as_html(campaign), replace)}"
    raise Refusal(f"{words.quoted(file)} must end in .html, .csv or .json.")
