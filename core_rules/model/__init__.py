"""The plain values that the other folders share: fields, builds, the ledger and problems."""
