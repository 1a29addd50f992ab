"""Running the process: its life, its log and the doctor."""
