"""From a photo to its recipe and back: a joint embedding after im2recipe (Salvador et al., 2017)."""
