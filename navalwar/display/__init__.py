"""Pictures and replays of any ruleset's battles, drawn from their neutral views and events."""

from navalwar.display.pictures import picture
from navalwar.display.replay import replay_html, save_replay, side_by_side_html
from navalwar.display.svg import DisplayError, Picture

__all__ = ["DisplayError", "Picture", "picture", "replay_html", "save_replay", "side_by_side_html"]
