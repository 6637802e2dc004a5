"""What the rules need beyond the stages: running a job, and knowing when to rerun it."""
