"""The GitHub client, and what the Action and the weekly report do on GitHub."""
