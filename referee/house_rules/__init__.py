"""The house rules as plain questions, and the rules that their answers make."""
