"""From a meal in words to database foods, their amounts and nutrients."""
