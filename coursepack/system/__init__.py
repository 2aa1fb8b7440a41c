"""What the commands need of the machine: files, the cache, signals, installs and the terminal."""
