"""What steers every engine: its budget and workers, its best path so far, and the thresholds that choose its route."""
