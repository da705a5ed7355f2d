"""What dice mean: packs, modifiers, outcomes and odds."""
