"""The immutable records that a war is made of."""
