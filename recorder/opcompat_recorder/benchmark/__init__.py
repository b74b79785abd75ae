"""Times whole opcompat processes side by side with PyTorch, Maven and a bare JVM, and holds them to targets."""
