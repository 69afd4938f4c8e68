"""The screens. They are given Views and hand back Orders."""
