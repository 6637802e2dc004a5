"""The published im2recipe model, its ablation and CCA."""
