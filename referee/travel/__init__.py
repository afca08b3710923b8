"""Games going between copies of a group: a phone, its server and other phones."""
