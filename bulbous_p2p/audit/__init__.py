"""What a transcript proves: verdicts, open replay, reports and each player's result."""
