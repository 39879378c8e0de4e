"""Speed and memory of the real server and commands, as ratios within one run."""
