"""What a transcript proves: verdicts, open replay, reports and standings."""
