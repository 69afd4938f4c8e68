"""Scripts that remake the AI's weights in assets/ai."""
