"""How far a tag's vector is from its root word's."""

TAG_NOISE = 0.1**0.5  # the deviation in each dimension; the paper gives a variance of 0.1
