"""The practice page: its problems, made beforehand, and a mock exam of them."""
