// No kernel is written yet.
