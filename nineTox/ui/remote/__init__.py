"""The screens of a hosted war, and what joins a guest's connection to them."""
