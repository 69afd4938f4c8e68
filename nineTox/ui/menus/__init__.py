"""The screens before and around a war."""
