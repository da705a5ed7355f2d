"""The review of the whole campaign: its log, recaps, costs and figures."""
