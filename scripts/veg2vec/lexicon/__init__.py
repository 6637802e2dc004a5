"""The foods, compounds and effects that the workflow looks for, and their names."""
