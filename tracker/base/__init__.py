"""What every layer needs: refusals, limits, name matching, styled lines."""
