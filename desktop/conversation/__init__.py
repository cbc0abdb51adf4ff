"""The conversation: questions, answer cards and the box to type in."""
