"""What every problem's output shares: terminal printing, a progress bar and the replay page."""
