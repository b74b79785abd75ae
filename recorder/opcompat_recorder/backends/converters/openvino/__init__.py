"""OpenVINO, which converts the saved calls as they are and compiles them for the CPU."""
