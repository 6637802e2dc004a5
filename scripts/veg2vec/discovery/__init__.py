"""Rankings of links not yet written about, and their backtest."""
