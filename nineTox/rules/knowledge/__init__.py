"""What a side can work out from its `View` alone: previews, advice, threats and the like."""
