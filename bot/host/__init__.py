"""Running the process: its life, logs, metrics, health and the doctor."""
