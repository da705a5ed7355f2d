"""Who is in the campaign."""
