"""What is kept on disk: transcripts, seat secrets, identity and preferences."""
