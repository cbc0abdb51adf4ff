"""English and Chinese: reading periods and amounts, and wording results."""
