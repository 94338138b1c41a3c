"""For the operator: health, status, metrics, diagnosis and backups."""
