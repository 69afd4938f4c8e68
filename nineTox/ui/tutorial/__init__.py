"""The guided war."""
