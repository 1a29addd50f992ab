"""The running application without Discord: what runs a use case, and what a use case has to work with."""
