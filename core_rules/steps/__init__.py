"""The kinds of creation step, one module each, and the protocol that they share."""
