"""What a student has done: the tally of one notebook, and the progress of a copy of the course."""
