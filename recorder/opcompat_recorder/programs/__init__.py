"""Scripts that export programs: the examples, the test fixtures and the benchmark inputs."""
